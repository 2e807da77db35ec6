//! The Rust programs of release 1.1's manual, word for word. `PROGRAM` names the one to run.

#![allow(clippy::unit_arg)]

use std::process::{ExitCode, Termination};

macro_rules! programs {
    ($($name:ident),+) => {
        $(mod $name {
            include!(concat!("manual/", stringify!($name), ".rs"));

            pub fn run() -> super::ExitCode {
                super::Termination::report(main())
            }
        })+

        fn main() -> ExitCode {
            match std::env::var("PROGRAM").unwrap_or_default().as_str() {
                $(stringify!($name) => $name::run(),)+
                other => panic!("there is no program {other}"),
            }
        }
    };
}

programs!(readme, view, port, wiring, kit, commentator, own_view, own_loop);
