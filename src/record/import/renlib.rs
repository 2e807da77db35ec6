//! RenLib's `.lib`: a header of 20 bytes, and then a tree's nodes in preorder.
//!
//! A node is a byte for its cell, a byte of flags, and then any texts. All comes in pairs of bytes.

use super::transcript::Transcript;
use super::{Content, OpenFile};
use crate::model::{Cell, Mark, Rule};
use crate::record::error::Fault;
use crate::study::sgf::point_name;
use crate::study::{Ply, Tree};

pub(super) const MAGIC: &[u8] = b"\xffRenLib\xff";

const HEADER: usize = 20;
const NEWEST: [u8; 2] = [3, 4];
/// The centre, with which a file that has no header starts.
const H8: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const COMMENT: u8 = 0x08;
const NO_MOVE: u8 = 0x02;
const EXTENSION: u8 = 0x01;
/// In the second byte of an extension.
const LABEL: u8 = 0x01;

type Pairs<'a> = std::slice::Iter<'a, [u8; 2]>;

pub(super) fn open(mut input: OpenFile) -> Result<Content, Fault> {
    input.read_library()?;
    let nodes = match input.head.strip_prefix(MAGIC) {
        Some(&[major, minor, ..]) if [major, minor] > NEWEST => {
            let fault = format!("it is in RenLib's format {major}.{minor}");
            return Err(Fault::File(fault + ", and 3.4 is the newest that is read"));
        }
        Some(_) if input.head.len() >= HEADER => &input.head[HEADER..],
        None if input.head.first() == Some(&H8) => &input.head,
        None if input.head.is_empty() => return Err(Fault::file("it is empty")),
        _ => return Err(Fault::file("it does not start as a RenLib library (.lib) does")),
    };
    let mut game = Transcript::of_five(15, Some(Rule::Renju), &input.options)?;
    let tree = read(nodes.as_chunks().0.iter(), &input)?;
    for ply in tree.main_line(Tree::ROOT).filter_map(|node| tree.ply(node)) {
        game.push(ply.colour, ply.cell, None);
    }
    game.notes.tree = Some(tree);
    Content::one(game)
}

fn read(mut pairs: Pairs<'_>, input: &OpenFile) -> Result<Tree, Fault> {
    let (mut tree, mut parent, mut forks) = (Tree::new(Default::default()), Tree::ROOT, Vec::new());
    let mut is_first = true;
    while let Some(&[place, flags]) = pairs.next() {
        let has_label = flags & EXTENSION != 0 && next(&mut pairs)?[1] & LABEL != 0;
        let comment = match flags {
            _ if flags & OLD_COMMENT != 0 => old_text(&mut pairs)?,
            _ if flags & COMMENT != 0 => text(&mut pairs, input)?,
            _ => String::new(),
        };
        let label = if has_label { text(&mut pairs, input)? } else { String::new() };
        let cell = (place != 0).then(|| Cell::new((place >> 4).into(), i32::from(place & 15) - 1));
        if cell.is_some_and(|cell| cell.i() == 15 || cell.j() < 0) {
            let fault = format!("it is damaged: a move is at {place:#04x}, off the board");
            return Err(Fault::File(fault));
        }
        let is_root = std::mem::take(&mut is_first) && cell.is_none();
        let colour = tree.ply(parent).map_or(Mark::O, |ply| !ply.colour);
        let node = match is_root || flags & NO_MOVE != 0 {
            true => parent,
            false => tree.follow(parent, Ply { colour, cell })?,
        };
        // A backspace divides the comment's one line from its many.
        let comment = comment.replace('\u{8}', "\n");
        if !comment.trim().is_empty() {
            let all: Vec<&str> = tree.values(node, "C").chain([comment.trim()]).collect();
            tree.set(node, "C", &all.join("\n"));
        }
        if let Some(point) = cell.map(point_name) {
            if flags & IS_MARKED != 0 {
                tree.push(node, "MA", &point);
            }
            if !label.is_empty() {
                tree.push(parent, "LB", &format!("{point}:{label}"));
            }
        }
        forks.extend((flags & HAS_SIBLING != 0).then_some(parent));
        parent = if flags & IS_LEAF != 0 { forks.pop().unwrap_or(node) } else { node };
    }
    Ok(tree)
}

fn next(pairs: &mut Pairs<'_>) -> Result<[u8; 2], Fault> {
    pairs.next().copied().ok_or_else(|| Fault::file("it ends in the middle of a move's text"))
}

/// The bytes up to the pair in which one `is_last`, and that one.
fn bytes(pairs: &mut Pairs<'_>, is_last: impl Fn(&u8) -> bool) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    loop {
        let pair = next(pairs)?;
        let end = pair.iter().position(&is_last);
        bytes.extend(&pair[..=end.unwrap_or(1)]);
        if end.is_some() {
            return Ok(bytes);
        }
    }
}

fn text(pairs: &mut Pairs<'_>, input: &OpenFile) -> Result<String, Fault> {
    let bytes = bytes(pairs, |&byte| byte == 0)?;
    Ok(input.charset(None).decode_without_bom_handling(&bytes[..bytes.len() - 1]).0.into_owned())
}

/// Seven-bit Swedish, whose last byte has its top bit set.
fn old_text(pairs: &mut Pairs<'_>) -> Result<String, Fault> {
    let swedish = |byte: u8| {
        let letter = "}{|][\\".find(char::from(byte)).and_then(|at| "åäöÅÄÖ".chars().nth(at));
        letter.unwrap_or(byte.into())
    };
    let bytes = bytes(pairs, |&byte| byte >= 0x80)?;
    Ok(bytes.into_iter().map(|byte| byte & 0x7f).filter(|&byte| byte != 0).map(swedish).collect())
}
