//! Who has which study. The host's views and pages share one, and each guest has another.

use std::sync::Arc;

use super::activities::study::follow;
use super::event_loop::EventLoop;
use super::handle::Access;
use super::permissions::is_unaided;
use crate::model::{Game, Line, Mark};
use crate::protocol::{Reply, Role};
use crate::study::{Study, StudyState};

/// Whose a study is: that of the guest in a seat, or with `None` the host's.
pub(super) type Seat = Option<Mark>;

#[derive(Default)]
pub(crate) struct Studies([Option<Desk>; 3]);

/// A study, and how it stands with its owner.
pub(super) struct Desk {
    pub(super) study: Study,
    is_open: bool,
    /// True once the archive's file is this study's.
    pub(super) has_file: bool,
    /// The number of the round that it lies over, and whether that is practice.
    round: Option<(u64, bool)>,
    /// True if that round had no result when the study was last used.
    is_live: bool,
    /// `None` when it has to be worked out again.
    state: Option<Arc<StudyState>>,
}

pub(super) fn seat(access: Access, role: Role) -> Seat {
    if let (Access::Guest, Role::Guest(mark)) = (access, role) { Some(mark) } else { None }
}

fn index(seat: Seat) -> usize {
    seat.map_or(0, |mark| 1 + mark as usize)
}

fn round_of(game: &Game) -> Option<(u64, bool)> {
    Some((game.round(), game.is_practice()))
}

impl Studies {
    /// Leaves the host with `study` alone, which has a file if it says so.
    pub(crate) fn start(&mut self, study: Option<(Study, bool)>, role: Role) {
        let is_open = role == Role::Study;
        let desk = |(study, has_file): (Study, bool)| Desk {
            study: if is_open { study } else { study.ended() },
            is_open,
            has_file,
            round: None,
            is_live: false,
            state: None,
        };
        self.0 = [study.map(desk), None, None];
    }

    /// The study of `seat`, if it is open.
    pub(crate) fn open(&self, seat: Seat) -> Option<&Study> {
        self.0[index(seat)].as_ref().filter(|desk| desk.is_open).map(|desk| &desk.study)
    }

    pub(super) fn state(&self, seat: Seat) -> Option<Arc<StudyState>> {
        self.0[index(seat)].as_ref()?.state.clone()
    }

    /// Opens the study of `seat` to be changed. Over a game it takes in the round's moves, and a
    /// new one is begun for a new round that counts.
    pub(super) fn desk(&mut self, seat: Seat, game: &Game, role: Role) -> &mut Desk {
        let slot = &mut self.0[index(seat)];
        if let Some(desk) = slot.as_mut().filter(|desk| !desk.is_open && role != Role::Replay) {
            let was_at = desk.study.node();
            if !(game.is_practice() || desk.round == round_of(game))
                || !desk.study.merge(game.line())
            {
                *slot = None;
            } else if !game.is_practice() {
                desk.study.end_here();
            } else if role == Role::Host && desk.study.is_reviewed() {
                // The review goes on where it was left.
                let _ = desk.study.go(was_at);
            }
        }
        let desk = slot.get_or_insert_with(|| {
            let study = Study::of(&Game { line: role.line_of_play(game), ..game.clone() }).ended();
            Desk { study, is_open: true, has_file: false, round: None, is_live: false, state: None }
        });
        desk.is_open = true;
        desk.round = round_of(game);
        desk.is_live = game.outcome().is_none();
        desk.state = None;
        desk
    }

    pub(super) fn close(&mut self, seat: Seat) {
        if let Some(desk) = &mut self.0[index(seat)] {
            desk.is_open = false;
            desk.state = None;
        }
    }

    pub(super) fn remove(&mut self, seat: Seat) {
        self.0[index(seat)] = None;
    }

    /// Has the host's study drawn again.
    pub(super) fn touch(&mut self) {
        if let Some(desk) = &mut self.0[0] {
            desk.state = None;
        }
    }

    /// Keeps what the engine has said of `line` in the study of `seat`.
    pub(super) fn learn(&mut self, seat: Seat, line: &Line, reply: &Reply) {
        let Some(desk) = &mut self.0[index(seat)] else { return };
        match reply {
            Reply::Analysis { analysis, .. } => desk.study.analyzed(line.clone(), analysis.clone()),
            Reply::Review(reviewed) => desk.study.judged(reviewed.verdict.clone()),
            _ => {}
        }
        desk.state = None;
    }
}

impl EventLoop {
    /// Keeps each study and the game in step, and works out what the views are to draw.
    pub(super) fn refresh_studies(&mut self) {
        let (is_saving, session) = (self.session.is_saving(), &mut self.session);
        for (index, desk) in session.studies.0.iter_mut().enumerate() {
            let (Some(desk), game, role) = (desk, session.model.game(), session.role) else {
                continue;
            };
            let has_ended = desk.is_live && game.outcome().is_some();
            let has_moved_on = has_ended || desk.round != round_of(game) || is_unaided(game, role);
            if desk.is_open && has_moved_on && !matches!(role, Role::Study | Role::Replay) {
                desk.is_open = false;
                desk.state = None;
            }
            if !desk.is_open && role == Role::Replay {
                let was_at = desk.study.node();
                desk.study.seek_main(game.moves().len());
                desk.state.take_if(|_| desk.study.node() != was_at);
            }
            if desk.state.is_some() || !desk.is_open && role != Role::Replay {
                continue;
            }
            // An opening's swap gives the black stones to the other mark.
            desk.study.black = game.board().black();
            let mut state =
                desk.study.state(desk.is_open, index == 0 && (is_saving || desk.has_file));
            state.explorer = self.explorer.state(&state.position).filter(|_| index == 0);
            if role == Role::Study {
                follow(&mut session.model, &state.position);
            }
            desk.state = Some(state.into());
        }
    }
}
