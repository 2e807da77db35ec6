//! The numbered levels of the computer.

/// A level on the computer's ladder, from 1, the weakest, to 10, which is `best`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rung(u8);

impl Rung {
    /// The rung with this `number`, if it is from 1 to 10.
    pub fn new(number: u8) -> Option<Rung> {
        (1..=10).contains(&number).then_some(Rung(number))
    }

    /// Its number.
    pub fn get(self) -> u8 {
        self.0
    }
}
