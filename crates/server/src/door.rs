//! Who is let in: the app's own page, and no other site in the same browser.

use std::io;

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};

const TOKEN_BYTES: usize = 16;

pub struct Door {
    /// The ways to write this server's host and port.
    hosts: Vec<String>,
    /// The first part of every path.
    token: String,
}

impl Door {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut random = [0; TOKEN_BYTES];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;

        let names = ["127.0.0.1", "localhost"];
        let mut hosts: Vec<_> = names.iter().map(|name| format!("{name}:{port}")).collect();
        // A browser leaves the usual port out.
        if port == 80 {
            hosts.extend(names.map(String::from));
        }
        Ok(Self {
            hosts,
            token: random.iter().map(|byte| format!("{byte:02x}")).collect(),
        })
    }

    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.hosts[0], self.token)
    }

    /// The path after the token, if the request may come in.
    pub fn admit<'a>(&self, headers: &HeaderMap, path: &'a str) -> Option<&'a str> {
        // Another site's name can be made to lead here, but it stays in `Host`.
        let host = headers.get(HOST)?.to_str().ok()?;
        let is_our_host = self.hosts.iter().any(|ours| ours == host);
        let is_our_page = headers
            .get_all(ORIGIN)
            .iter()
            .all(|origin| *origin == format!("http://{host}"));

        let (token, rest) = path.strip_prefix('/')?.split_once('/')?;
        (is_our_host && is_our_page && self.is_token(token)).then_some(rest)
    }

    /// It takes as long wherever the first difference is.
    fn is_token(&self, token: &str) -> bool {
        let pairs = token.bytes().zip(self.token.bytes());
        let differences = pairs.fold(0, |all, (theirs, ours)| all | (theirs ^ ours));
        token.len() == self.token.len() && differences == 0
    }
}
