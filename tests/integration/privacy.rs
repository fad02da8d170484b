use std::collections::BTreeMap;

use chrono::TimeDelta;
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Player, Site, Socket, TODAY, games};

enum Class {
    /// About a player: it appears at this place in their export, and goes when they do.
    Exported(&'static str),
    /// Worked out from what is exported, or a hash that tells the player nothing. It goes when they do.
    Derived,
    /// About nobody.
    Impersonal,
}
use Class::*;

/// Every table with every column. Adding either means deciding here, and in the export, what a player gets of it.
const TABLES: &[(&str, Class, &str)] = &[
    ("_sqlx_migrations", Impersonal, "version description installed_on success checksum execution_time"),
    ("revision", Impersonal, "version last_run site"),
    ("probe", Impersonal, "padding"),
    ("days", Impersonal, "day version"),
    ("tallies", Impersonal, "board band tile players"),
    (
        "players",
        Exported("/player/name"),
        "serial id name name_key name_shape bot banned created_at moderator sealed_tile",
    ),
    ("tokens", Exported("/tokens/0/created_at"), "hash player created_at"),
    (
        "runs",
        Exported("/runs/0/moves"),
        "serial id player day seed rules attempt division reasons screening foresight hidden score move_count board \
         submitted_at digest moves evidence stage claimed_until",
    ),
    ("reports", Exported("/reports/0/reason"), "run player reason created_at"),
    ("leagues", Exported("/leagues/0/name"), "serial code name counts created_at"),
    ("members", Exported("/leagues/0/joined_at"), "league player seniority joined_at"),
    ("streaks", Exported("/streaks/0/last_day"), "player first_day last_day"),
    (
        "races",
        Exported("/races/0/code"),
        "serial code maker size seconds tile rules version round starts_at seed ended_at rematch_asked expires_at \
         dealing format rounds max_seats start planned_at due_at paused tentative spoiled result",
    ),
    (
        "seats",
        Exported("/races/0/seat/moves"),
        "race number player strength ready away has_left score won move_count board moves trail seen_at game sits_out \
         points total_score",
    ),
    ("removals", Exported("/races/0/removed"), "race player"),
    (
        "games",
        Exported("/games/0/commitment"),
        "serial id player size rules seed division reasons hidden version controller score move_count milliseconds \
         board recent splits created_at started_at moved_at active_at ending finished_at screening evidence stage \
         claimed_until start ends_at ends_with",
    ),
    ("game_moves", Exported("/games/0/times/32"), "game first moves"),
    ("game_reports", Exported("/game_reports/0/reason"), "game player reason created_at"),
    ("name_reports", Exported("/moderation/name_reports/0/reason"), "named player name reason created_at"),
    (
        "cases",
        Exported("/moderation/cases/0/grounds"),
        "subject kind player is_open reported doubtful record appeal note opened_at",
    ),
    (
        "actions",
        Exported("/moderation/actions/0/reason"),
        "serial id action subject kind player role moderator reason former latter whole closed_case answered_appeal \
         undoing undone told unread created_at",
    ),
    (
        "results",
        Exported("/results/0/ended_at"),
        "serial id race round format rounds dealing seats size seconds tile rules seed racers rated drawn started_at \
         ended_at",
    ),
    (
        "places",
        Exported("/results/0/standing/score"),
        "result rank player strength walked_out points score move_count board game start moves spawns trail",
    ),
    ("totals", Exported("/results/1/overall/points"), "result line rank player strength points"),
    (
        "ratings",
        Exported("/results/0/rating/volatility"),
        "player number result game played_at rival strength rival_value rival_deviation outcome weight was became \
         forfeited refunded value deviation volatility settled",
    ),
    ("averages", Derived, "player board games total squares"),
    ("requests", Derived, "hash player league race created_at"),
    ("fingerprints", Derived, "run fingerprint"),
    ("reviews", Derived, "run chunk method loss stake luck steps kept"),
    ("standings", Derived, "player board place first_place"),
    ("spans", Derived, "board start size"),
];

/// A player who has done everything that leaves a row.
async fn busy_player(site: &Site) -> Player {
    let ada = site.bot("Ada").await;
    let run = ada.submit(TODAY, &games::of_length(TODAY, "", 1, 260)).await.expect(201);
    let run = format!("/runs/{}", run["id"].as_str().unwrap());
    ada.post(&format!("{run}/reports"), json!({"reason": "too good"})).await.expect(204);
    ada.get(&format!("{run}/review")).await.expect(200);
    ada.post("/leagues", json!({"name": "Office", "request_id": uuid::Uuid::new_v4()})).await.expect(201);
    for size in [5, 4] {
        let game =
            format!("/games/{}", ada.post("/games", json!({"size": size})).await.expect(201)["id"].as_str().unwrap());
        let mut ways = "LDRU".chars().cycle();
        for from in 0..(size - 4) * 33 {
            while ada.post(&format!("{game}/moves"), json!({"from": from, "move": ways.next()})).await.status == 422 {}
        }
        ada.post(&format!("{game}/reports"), json!({"reason": "too fast"})).await.expect(204);
        ada.post(&format!("{game}/resign"), json!({})).await.expect(200);
    }
    ada.post(&format!("/players/{}/reports", ada.id), json!({"reason": "too plain"})).await.expect(204);
    site.database.admin(&["grant", "Ada"]).await;
    ada.socket(&ada.race(json!({"seconds": 60})).await).await;
    let code = ada.send(Method::POST, "/matches").await.expect(200)["code"].take();
    let socket = ada.socket(code.as_str().unwrap()).await;
    site.advance(TimeDelta::seconds(8));
    walk_out(site, socket).await;
    let mut socket = ada.socket(&ada.race(json!({"seconds": 60, "rounds": 2})).await).await;
    socket.send(json!({"type": "add_bot", "strength": "easy"})).await;
    socket.say("start_now").await;
    walk_out(site, socket).await;
    ada
}

/// The host of a tournament from which this player has been removed.
async fn host_who_removes(site: &Site, player: &Player) -> Player {
    let host = site.player("Host").await;
    let code = host.race(json!({"seconds": 60, "rounds": 2})).await;
    let (mut hosting, mut seat) = (host.socket(&code).await, player.socket(&code).await);
    hosting.send(json!({"type": "remove", "player": player.id})).await;
    seat.until("room", |room| room["you"].is_null()).await;
    host
}

/// Ends a round against one of the server's own bots as soon as it has started.
async fn walk_out(site: &Site, mut socket: Socket) {
    socket.room("countdown").await;
    site.advance(TimeDelta::seconds(3));
    socket.next("start").await;
    socket.say("leave").await;
    socket.next("finished").await;
}

#[tokio::test]
async fn every_table_and_column_is_classed() {
    let site = Site::start().await;
    let schema = site.database.sql(if site.database.is_postgres() {
        "SELECT table_name || ' ' || column_name FROM information_schema.columns
         WHERE table_schema = current_schema() ORDER BY ordinal_position"
    } else {
        "SELECT t.name || ' ' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
         WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY c.cid"
    });
    let (schema, mut found) = (schema.await, BTreeMap::<_, Vec<_>>::new());
    for (table, column) in schema.iter().filter_map(|pair| pair.split_once(' ')) {
        found.entry(table).or_default().push(column);
    }
    assert_eq!(found, TABLES.iter().map(|(table, _, columns)| (*table, columns.split(' ').collect())).collect());
}

#[tokio::test]
async fn every_personal_table_is_exported_and_deleted() {
    let site = Site::start().await;
    let ada = busy_player(&site).await;
    let host = host_who_removes(&site, &ada).await;
    let export = ada.get("/me/export").await.expect(200);
    let personal = || TABLES.iter().filter(|(_, class, _)| !matches!(class, Impersonal));
    for (table, class, _) in personal() {
        assert_ne!(site.database.count(table).await, 0, "the busy player leaves nothing in {table}");
        if let Exported(place) = class {
            assert!(export.pointer(place).is_some(), "the export has nothing of {table}");
        }
    }
    ada.send(Method::DELETE, "/me").await.expect(204);
    assert_eq!(site.database.count("removals").await, 0);
    host.send(Method::DELETE, "/me").await.expect(204);
    for (table, ..) in personal() {
        assert_eq!(site.database.count(table).await, 0, "{table} outlives the player");
    }
    ada.get("/me").await.refused(401, "unauthorized", "token");
    site.player("Ada").await;
}

#[tokio::test]
async fn an_export_holds_each_run_and_no_secret() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    assert_eq!(ada.get("/me/export").await.expect(200)["runs"], json!([]));
    let lists = [("2026-12-15", 1), (TODAY, 1), (TODAY, 2)].map(|(date, style)| (date, games::daily(date, style, 30)));
    for (date, moves) in &lists {
        ada.submit(date, moves).await.expect(201);
    }
    let export = ada.get("/me/export").await;
    let runs: Value =
        export.expect(200)["runs"].as_array().unwrap().iter().map(|run| json!([run["date"], run["moves"]])).collect();
    assert_eq!(runs, json!(lists));
    assert!(!export.text.contains(ada.token.as_ref().unwrap()));
}
