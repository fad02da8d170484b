//! The page of a stored run.

use crate::support::{Site, TODAY, games};

#[tokio::test]
async fn a_run_unfurls_with_its_name_as_text_and_never_its_moves() {
    let site = Site::with_flags(&["--no-rate-limit", "--public-url", "https://2048.example"]).await;
    let moves = games::daily(TODAY, 1, 40);
    let run = site.player("\"><b>x").await.submit(TODAY, &moves).await.expect(201);
    let path = format!("/runs/{}", run["id"].as_str().unwrap());

    let page = site.page(&path).await;
    assert_eq!(page.status, 200);
    assert!(page.text.contains(&format!(r#"og:title" content="&#34;&#62;&#60;b&#62;x scored {}""#, run["score"])));
    assert!(page.text.contains(&format!(r#"og:image" content="https://2048.example{path}/card.png""#)));
    assert!(page.text.contains("The moves are private") && !page.text.contains(&moves));
    assert!(page.header("cache-control").contains("private"));

    site.set_time("2026-12-18T00:00:00Z");
    assert!(site.page(&path).await.text.contains(r#"data-closed="true""#));
}

#[tokio::test]
async fn an_unknown_run_is_a_page_that_says_so() {
    let site = Site::start().await;
    for id in ["cut-short", "00000000-0000-0000-0000-000000000000"] {
        let page = site.page(&format!("/runs/{id}")).await;
        assert_eq!((page.status, page.header("content-type")), (404, "text/html; charset=utf-8"));
    }
}
