//! An editor's questions about a maze.

use super::{Maze, Terrain};
use crate::diagnostic::Span;
use crate::driver::{Assistant, Token, TokenKind, Tokens};
use crate::ir::{Grid, Position};
use crate::wording::{pluralised, with_thousands};

impl Assistant for Maze {
    fn hover(&self, _: &str, offset: u32) -> Option<(Span, String)> {
        let ((at, span), components) = (self.terrain.at_offset(offset)?, self.components());
        let what = components.number(self.size().index(at)).map_or("A wall.".into(), |number| {
            let (number, count) =
                (with_thousands(number.into()), with_thousands(components.sizes.len() as u64));
            let cut = if self.is_cut(at) { "**a cut point**" } else { "not a cut point" };
            let proviso =
                if self.has_errors { " Cells that could not be read count as walls." } else { "" };
            let role = self.role(at).map(|role| format!(" {role}")).unwrap_or_default();
            format!("Floor in component {number} of {count}, and {cut}.{role}{proviso}")
        });
        Some((span, format!("x={}, y={}: {what}", at.x, at.y)))
    }

    /// Walls fade as comments do, and cut points stand out.
    fn highlights<'a>(&'a self, _: &'a str, within: Span) -> Option<Tokens<'a>> {
        Some(Box::new(self.terrain.within(within).filter(|(_, span)| span.len() > 0).filter_map(
            |(at, span)| match self.terrain.cell(at) {
                Terrain::Wall => Some(Token { kind: TokenKind::Comment, span }),
                _ => self.is_cut(at).then_some(Token { kind: TokenKind::Keyword, span }),
            },
        )))
    }
}

impl Maze {
    /// What a cell has to do with the way from the start to an exit.
    fn role(&self, at: Position) -> Option<String> {
        let way = || match self.route() {
            Some(route) => {
                format!("The shortest route has {}.", pluralised(route.length as u64 - 1, "step"))
            }
            None => "There is no route.".into(),
        };
        match self.route().map(|route| route.cell(at)) {
            _ if self.ends().is_start(at) => Some(format!("It is the start. {}", way())),
            _ if self.ends().is_exit(at) => Some(format!("It is an exit. {}", way())),
            Some(cell) if cell.is_choke() => {
                Some("It is **a choke**: every route passes it.".into())
            }
            Some(cell) if cell.is_on_route() => Some("A shortest route passes it.".into()),
            _ => None,
        }
    }
}
