//! Reading the values of options on the command line.

use std::fmt::Display;
use std::num::NonZeroU64;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::model::{NextRound, Rules, Win};

pub const NEXT_ROUNDS: &[NextRound] = &[NextRound::Loser, NextRound::Alternate, NextRound::Same];

/// Takes each of `values` by its name in JSON, with `-` for `_`.
pub fn one_of<T>(values: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + serde::Serialize,
{
    PossibleValuesParser::new(values.iter().map(|value| &*name(value).leak())).try_map(|given| {
        let found = values.iter().find(|value| name(value).eq_ignore_ascii_case(&given));
        found.copied().ok_or("it is not one of the values")
    })
}

fn name(value: &impl serde::Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().replace('_', "-").to_lowercase()
}

/// Takes a number from 1 to `most`.
pub fn up_to<T>(most: T) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: Copy + Display + PartialOrd + From<u8> + std::str::FromStr,
{
    move |given| {
        let number = given.parse().ok().filter(|number| (T::from(1)..=most).contains(number));
        number.ok_or(format!("give a number from 1 to {most}"))
    }
}

pub fn count(given: &str) -> Result<NonZeroU64, &'static str> {
    given.parse().map_err(|_| "give a number from 1 up")
}

pub fn size(given: &str) -> Result<usize, &'static str> {
    let size = given.parse().ok().filter(|size| Rules::SIZES.contains(size));
    size.ok_or("the size goes from 3 to 26")
}

pub fn win(given: &str) -> Result<Win, &'static str> {
    match given.parse() {
        _ if given.eq_ignore_ascii_case("line") => Ok(Win::Line),
        Ok(marks) if (1..=*Rules::SIZES.end()).contains(&marks) => Ok(Win::Marks(marks)),
        _ => Err("give a number from 1 to the board's size, or the word line"),
    }
}

pub fn charset(given: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(given.as_bytes())
        .ok_or("give a charset such as Shift_JIS, GBK, Big5, EUC-KR, windows-1251 or latin1")
}

pub fn rounds(given: &str) -> Result<NonZeroU64, &'static str> {
    given.parse().map_err(|_| "give a number from 1 up, or leave it out for no end")
}

pub fn seconds(given: &str) -> Result<Duration, &'static str> {
    let seconds = given.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let seconds = seconds.ok_or("give a number of seconds, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
