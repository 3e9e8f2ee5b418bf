//! A checked script's way to BF, and the tables that lead from that BF back to the script.

use boustro::debugger::{Statement, Symbols, Variable};
use boustro::{Balanced, Error, Source};

use super::cells::idiom::Array;
use super::cells::{self, Cell, Generated};
use super::lower::lower;
use super::tree::{Facts, Tree, VariableId};

pub(super) struct Build {
    generated: Generated,
    /// The first cell of each variable.
    cells: Vec<Option<Cell>>,
}

impl Build {
    pub(super) fn optimised(tree: &Tree, facts: &Facts, source: &Source) -> Result<Self, Error> {
        let (mut code, cells) = lower(tree, facts, source);
        cells::optimise(&mut code);
        Ok(Self { generated: cells::generate(code)?, cells })
    }

    /// Every statement has code, and every variable keeps its value and may be given another.
    pub(super) fn for_debugging(tree: &Tree, source: &Source) -> Result<Self, Error> {
        let (code, cells) = lower(tree, &Facts::none(tree), source);
        Ok(Self { generated: cells::generate(code)?, cells })
    }

    pub(super) fn program(&self) -> Balanced {
        self.generated.program.clone()
    }

    /// The variable's place on the tape, or that of each element. It has none if it is optimised away.
    pub(super) fn positions(&self, tree: &Tree, variable: VariableId) -> Vec<usize> {
        let offsets = tree.variables[variable]
            .length
            .map_or(vec![0], |length| (0..length).map(Array::element).collect());
        let position = |offset| self.generated.positions[self.cells[variable]? + offset];
        offsets.into_iter().filter_map(position).collect()
    }

    /// For each site, its commands with those of the statements and the calls in it.
    pub(super) fn costs(&self, tree: &Tree) -> Vec<usize> {
        let (Generated { program, rows, .. }, mut costs) =
            (&self.generated, vec![0; tree.sites.len()]);
        let ends = rows.iter().skip(1).map(|row| row.command).chain([program.ops().len()]);
        rows.iter().zip(ends).for_each(|(row, end)| costs[row.statement] += end - row.command);
        for (site, it) in tree.sites.iter().enumerate().rev() {
            if let Some(parent) = it.parent {
                costs[parent] += costs[site];
            }
        }
        costs
    }

    pub(super) fn symbols(&self, tree: &Tree, text: &str) -> Symbols {
        let statements = tree.sites.iter().map(|site| Statement {
            span: site.head,
            call: site.call.map(|(name, caller)| (text[name.range()].into(), caller)),
            scope: site.scope,
        });
        let variables = tree.variables.iter().enumerate().map(|(id, variable)| Variable {
            name: text[variable.name.range()].into(),
            cells: self.positions(tree, id).into_iter().map(|position| position as i64).collect(),
            is_array: variable.length.is_some(),
            outer: variable.outer,
        });
        Symbols {
            rows: self.generated.rows.clone(),
            statements: statements.collect(),
            variables: variables.collect(),
        }
    }
}
