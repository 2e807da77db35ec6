//! How cells and messages are written inside an event.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Cell;

/// `message` made safe to show, and short enough for a line of a record.
pub(super) fn clean(message: &str) -> String {
    crate::text::printable(message, 1000)
}

/// Reads text that will be shown.
pub(super) fn message<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map(|message| clean(&message))
}

/// A cell as the fields `row` and `column`.
pub(super) mod row_column {
    use super::{Cell, Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    struct Fields {
        row: i64,
        column: i64,
    }

    pub(crate) fn serialize<S: Serializer>(cell: &Cell, to: S) -> Result<S::Ok, S::Error> {
        Fields { row: cell.row().into(), column: cell.column().into() }.serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Cell, D::Error> {
        Fields::deserialize(from).map(|cell| Cell::from_row_column(cell.row, cell.column))
    }
}

/// Cells as `[[row, column], …]`.
pub(super) mod pairs {
    use super::{Cell, Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(cells: &[Cell], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(cells.iter().map(Cell::pair))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Cell>, D::Error> {
        let pairs = Vec::<[i64; 2]>::deserialize(from)?;
        Ok(pairs.into_iter().map(|[row, column]| Cell::from_row_column(row, column)).collect())
    }
}

/// A cell, if there is one, as the fields `row` and `column`.
pub(super) mod optional_cell {
    use super::{Cell, Deserialize, Deserializer, Serialize, Serializer, row_column};

    #[derive(Serialize, Deserialize)]
    struct Fields(#[serde(with = "row_column")] Cell);

    pub(crate) fn serialize<S: Serializer>(cell: &Option<Cell>, to: S) -> Result<S::Ok, S::Error> {
        cell.map(Fields).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Cell>, D::Error> {
        Ok(Option::deserialize(from)?.map(|Fields(cell)| cell))
    }
}

/// For a field that is written only when it says something.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
