//! Where the visitor sees the site, for links that leave the page: QR codes, invitations and Open Graph tags.

use std::{convert::Infallible, fmt, net::IpAddr, sync::Arc};

use axum::{
    extract::{FromRef, FromRequestParts},
    http::{HeaderMap, Uri, header, request::Parts, uri::Authority},
};

use super::{Site, WebState};

/// `--public-url` if it was given, else the request's own host. It has no trailing slash.
///
/// Without `--public-url` it is the caller's word, so an answer that holds it must not be shared between callers.
#[derive(Clone, Debug)]
pub struct Origin(String);

impl Origin {
    fn of_request(headers: &HeaderMap) -> Self {
        let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let host = host.as_ref().map(Authority::as_str).filter(|host| !host.contains('@'));
        let secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        Self(format!("{}://{}", if secure { "https" } else { "http" }, host.unwrap_or("localhost")))
    }

    /// Whether it leads to the site only on the computer that serves it.
    pub fn is_local(&self) -> bool {
        let is_own = |address: IpAddr| address.is_loopback() || address.is_unspecified();
        let is_local = |host: &str| host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(is_own);
        self.0.parse::<Uri>().is_ok_and(|uri| uri.host().is_some_and(is_local))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromRequestParts<WebState> for Origin {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, state: &WebState) -> Result<Self, Infallible> {
        Ok(Arc::<Site>::from_ref(state).public_url.clone().map_or_else(|| Self::of_request(&parts.headers), Self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_well_formed_host_is_repeated() {
        for (host, scheme, origin) in [
            ("2048.example:8080", "http", "http://2048.example:8080"),
            ("[2001:db8::1]", "https", "https://[2001:db8::1]"),
            ("2048.example/\"><b>", "ftp", "http://localhost"),
            ("name@2048.example", "", "http://localhost"),
        ] {
            let headers = [("host", host), ("x-forwarded-proto", scheme)];
            let headers = HeaderMap::from_iter(headers.map(|(k, v)| (k.parse().unwrap(), v.parse().unwrap())));
            assert_eq!(Origin::of_request(&headers).to_string(), origin);
        }
    }

    #[test]
    fn an_address_that_no_other_device_can_use_is_local() {
        let is_local = |host| Origin(format!("http://{host}")).is_local();
        assert!(["localhost", "localhost:8080", "127.0.0.1:8080", "[::1]:80", "0.0.0.0:80"].into_iter().all(is_local));
        assert!(!["192.168.1.20:8080", "2048.example", "localhost.example", "[2001:db8::1]"].into_iter().any(is_local));
    }
}
