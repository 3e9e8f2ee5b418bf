//! An editor's questions about a script.

use boustro::wording::{clipped, listed, pluralised, with_thousands};
use boustro::{Assistant, Span};

use super::Script;
use super::build::Build;
use super::check::names::{Builtin, DefinitionId, Role};
use super::syntax::ast::StatementKind;
use super::syntax::lexer::{self, Bracket, Kind, Token};
use super::syntax::nesting::pairs;
use super::tree::{Site, Tree};

/// A hover lists the cells of this many copies of a variable.
const MOST_COPIES: usize = 4;

impl Assistant for Script {
    fn hover(&self, text: &str, offset: u32) -> Option<(Span, String)> {
        let token = token_at(text, offset)?;
        let about_name = match (self.names.id(token.span), token.kind) {
            (Some(id), _) => Some(self.describe(id, text)),
            (_, Kind::Name) => {
                Builtin::named(&text[token.span.range()]).map(|it| format!("{}.", it.summary()))
            }
            _ => None,
        };
        let statement = self.statement_cost(offset);
        let span =
            statement.as_ref().filter(|_| about_name.is_none()).map_or(token.span, |it| it.0);
        let parts = Vec::from_iter(about_name.into_iter().chain(statement.map(|it| it.1)));
        (!parts.is_empty()).then(|| (span, parts.join("\n\n")))
    }

    fn definition(&self, text: &str, offset: u32) -> Option<Span> {
        Some(self.names.definition(token_at(text, offset)?.span)?.name)
    }

    fn brackets(&self, text: &str, offset: u32) -> Option<[Span; 2]> {
        let (Kind::Open(bracket) | Kind::Close(bracket)) = token_at(text, offset)?.kind else {
            return None;
        };
        bracket_pairs(text, bracket)
            .into_iter()
            .find(|pair| pair.iter().any(|it| it.contains(offset)))
    }

    fn folds(&self, text: &str) -> Vec<Span> {
        let pairs =
            [Bracket::Curly, Bracket::Square].into_iter().flat_map(|it| bracket_pairs(text, it));
        pairs.map(|[open, close]| open.to(close)).collect()
    }
}

fn token_at(text: &str, offset: u32) -> Option<Token> {
    lexer::significant(text)
        .find(|token| token.span.end > offset)
        .filter(|token| token.span.contains(offset))
}

fn bracket_pairs(text: &str, bracket: Bracket) -> Vec<[Span; 2]> {
    pairs(&Vec::from_iter(lexer::significant(text)), bracket).0
}

impl Script {
    fn sound_build(&self) -> Option<(&Tree, &Build)> {
        self.built().and_then(|(tree, build)| Some((tree, build.as_ref().ok()?)))
    }

    fn describe(&self, id: DefinitionId, text: &str) -> String {
        let definition = &self.names.definitions[id];
        let name = clipped(&text[definition.name.range()]);
        let kind = match definition.role {
            Role::Function { .. } => return self.describe_function(definition.name, text),
            Role::Array(length) => format!("an array of {}", pluralised(length.into(), "byte")),
            Role::Counter => "the counter of a loop".into(),
            Role::Byte | Role::Invalid => "a byte".into(),
        };
        let place = self.sound_build().map(|(tree, build)| cells(tree, build, id));
        format!("`{name}` is {kind}{}.", place.unwrap_or_default())
    }

    fn describe_function(&self, name: Span, text: &str) -> String {
        let parameters = self.syntax.iter().find_map(|statement| match &statement.kind {
            StatementKind::Function(function) if function.name == name => {
                Some(&function.parameters)
            }
            _ => None,
        });
        let parameters =
            Vec::from_iter(parameters.into_iter().flatten().map(|it| clipped(&text[it.range()])));
        let is_body = |site: &Site| {
            site.call.is_some_and(|(callee, caller)| callee == name && site.parent == Some(caller))
        };
        let cost = self.sound_build().map(|(tree, build)| {
            let costs = tree.sites.iter().zip(build.costs(tree)).filter(|(site, _)| is_body(site));
            format!(
                " takes {} in all",
                pluralised(costs.map(|(_, cost)| cost as u64).sum(), "command")
            )
        });
        format!(
            "`fn {}({})`{}",
            clipped(&text[name.range()]),
            parameters.join(", "),
            cost.map_or(String::new(), |it| it + ".")
        )
    }

    /// The head of the statement at `offset`, and what the whole statement costs.
    fn statement_cost(&self, offset: u32) -> Option<(Span, String)> {
        let (tree, build) = self.sound_build()?;
        let Site { span, head, .. } = *tree.sites.iter().find(|site| site.head.contains(offset))?;
        let copies = tree.sites.iter().zip(build.costs(tree)).filter(|(site, _)| site.span == span);
        let (count, cost) =
            copies.fold((0, 0), |(count, sum), (_, cost)| (count + 1, sum + cost as u64));
        let (total, cost) =
            (with_thousands(build.program().ops().len() as u64), with_thousands(cost));
        let copies = if count > 1 {
            format!(", in {} copies", with_thousands(count))
        } else {
            String::new()
        };
        Some((head, format!("This statement takes **{cost}** of the {total} commands{copies}.")))
    }
}

/// Where the copies of a variable are, to follow what it is.
fn cells(tree: &Tree, build: &Build, definition: DefinitionId) -> String {
    let copies =
        (0..tree.variables.len()).filter(|&id| tree.variables[id].definition == Some(definition));
    let mut places = Vec::new();
    for positions in copies.map(|id| build.positions(tree, id)) {
        let place = match positions[..] {
            [] => continue,
            [only] => format!("cell {only}"),
            [first, .., last] => format!("every second cell from {first} to {last}"),
        };
        if places.contains(&place) {
            continue;
        } else if places.len() == MOST_COPIES {
            places.push("more".into());
            break;
        }
        places.push(place);
    }
    if places.is_empty() {
        ", which needs no cell".into()
    } else {
        format!(", in {}", listed(&places))
    }
}
