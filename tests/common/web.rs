//! A client of the browser view that is no browser.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::Value;
use tungstenite::{Message, WebSocket};

use super::{PATIENCE, parse};

/// A link, in its parts.
#[derive(Clone)]
pub struct Link {
    pub address: String,
    pub key: String,
}

pub struct Client(pub WebSocket<TcpStream>);

impl Link {
    /// The link at the end of `line`, which has to be on loopback.
    pub fn of(line: &str) -> Link {
        let (address, key) = line.split_once("http://").unwrap().1.split_once("/?key=").unwrap();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Link { address: address.into(), key: key.into() }
    }

    pub fn dial(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// The whole response to a request for `path`, where `KEY` stands for the key.
    pub fn get(&self, path: &str) -> String {
        let mut stream = self.ask(path, &format!("Host: {}\r\nConnection: close", self.address));
        std::io::read_to_string(&mut stream).unwrap()
    }

    /// The status that answers a request for a WebSocket, with these further lines.
    pub fn upgrade(&self, path: &str, headers: &str) -> String {
        let upgrade = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        let mut start = [0; 12];
        self.ask(path, &format!("{upgrade}\r\n{headers}")).read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into()
    }

    fn ask(&self, path: &str, headers: &str) -> TcpStream {
        let (mut stream, path) = (self.dial(), path.replace("KEY", &self.key));
        stream.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
        stream
    }

    /// The bytes of the page, and of every file that it names or imports.
    pub fn page_size(&self) -> usize {
        let (mut paths, mut size, mut next) = (vec!["/?key=KEY".to_owned()], 0, 0);
        while let Some(path) = paths.get(next) {
            let response = self.get(path);
            assert!(response.starts_with("HTTP/1.1 200"), "{path} is not served");
            let body = response.split_once("\r\n\r\n").unwrap().1;
            let code = body.lines().filter(|line| !line.contains("@import"));
            for word in code.flat_map(|line| line.split(['"', '\''])) {
                let path = word.trim_start_matches('.').to_owned();
                let is_file = [".js", ".css", ".svg"].iter().any(|end| path.ends_with(end));
                if is_file && !paths.contains(&path) {
                    paths.push(path);
                }
            }
            (size, next) = (size + body.len(), next + 1);
        }
        size
    }

    pub fn connect(&self) -> Client {
        let url = format!("ws://{}/socket?key={}", self.address, self.key);
        Client(tungstenite::client(url, self.dial()).unwrap().0)
    }
}

impl Client {
    pub fn send(&mut self, line: &str) -> &mut Client {
        self.0.send(Message::text(line)).unwrap();
        self
    }

    /// Reads on to the event of that name.
    #[track_caller]
    pub fn event(&mut self, name: &str) -> Value {
        let name = format!(r#""event":"{name}""#);
        loop {
            match self.0.read().unwrap() {
                Message::Text(line) if line.contains(&name) => return parse(&line),
                Message::Close(why) => panic!("no {name} before the end: {why:?}"),
                _ => {}
            }
        }
    }

    /// Reads on to the end, and returns the code and the reason.
    #[track_caller]
    pub fn end(&mut self) -> (u16, String) {
        loop {
            if let Message::Close(Some(why)) = self.0.read().unwrap() {
                return (why.code.into(), why.reason.to_string());
            }
        }
    }
}
