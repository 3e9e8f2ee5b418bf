//! Instructions whose encoding depends on where a place is and how wide a cell is.

use dynasmrt::DynasmApi;
use dynasmrt::x64::Rq;

use super::{X64, frame};
use crate::engine::bytecode::Place;
use crate::ir::CellBits::{Eight, Sixteen, ThirtyTwo};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Location {
    Register(Rq),
    Memory(Address),
}

/// Offsets are in bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Address {
    /// From the base, with the shorter encoding.
    Near(i8),
    Far(i32),
    Frame(i32),
}

/// Assembles an instruction with `address` between the two groups of tokens.
macro_rules! addressed {
    ($emitter:expr, $address:expr, {$($before:tt)*} {$($after:tt)*}) => {
        match $address {
            Address::Near(at) => asm!($emitter; $($before)* [BYTE rbx + at] $($after)*),
            Address::Far(at) => asm!($emitter; $($before)* [rbx + at] $($after)*),
            Address::Frame(at) => asm!($emitter; $($before)* [rbp + at] $($after)*),
        }
    };
}

/// Defines a method for an instruction from a register to a location.
macro_rules! from_register {
    ($name:ident, $instruction:ident) => {
        pub(super) fn $name(&mut self, to: Location, from: Rq) {
            match (to, self.bits) {
                (Location::Register(to), _) => asm!(self; $instruction Rd(to), Rd(from)),
                (Location::Memory(to), Eight) => addressed!(self, to, {$instruction} {, Rb(from)}),
                (Location::Memory(to), Sixteen) => addressed!(self, to, {$instruction} {, Rw(from)}),
                (Location::Memory(to), ThirtyTwo) => addressed!(self, to, {$instruction} {, Rd(from)}),
            }
        }
    };
}

impl X64 {
    pub(super) fn locate(&self, place: Place) -> Location {
        match place {
            Place::Cell(cell) => {
                let offset = cell * self.bits.bytes() as i32;
                Location::Memory(offset.try_into().map_or(Address::Far(offset), Address::Near))
            }
            Place::Register(index) => match self.registers.get(index as usize) {
                Some(&register) => Location::Register(register),
                None => {
                    Location::Memory(Address::Frame(8 * (frame::REGISTERS as i32 + index as i32)))
                }
            },
        }
    }

    /// A register that holds the base plus `offset`.
    pub(super) fn address(&mut self, offset: i32) -> Rq {
        if offset == 0 {
            return Rq::RBX;
        }
        asm!(self; lea rax, [rbx + offset]);
        Rq::RAX
    }

    from_register!(store, mov);
    from_register!(add_register, add);
    from_register!(subtract_register, sub);

    /// Loads with zeros above the width of a cell.
    pub(super) fn load(&mut self, to: Rq, from: Location) {
        match (from, self.bits) {
            (Location::Register(from), Eight) => asm!(self; movzx Rd(to), Rb(from)),
            (Location::Register(from), Sixteen) => asm!(self; movzx Rd(to), Rw(from)),
            (Location::Register(from), ThirtyTwo) => asm!(self; mov Rd(to), Rd(from)),
            (Location::Memory(from), Eight) => addressed!(self, from, {movzx Rd(to), BYTE} {}),
            (Location::Memory(from), Sixteen) => addressed!(self, from, {movzx Rd(to), WORD} {}),
            (Location::Memory(from), ThirtyTwo) => addressed!(self, from, {mov Rd(to),} {}),
        }
    }

    pub(super) fn store_constant(&mut self, to: Location, value: u32) {
        match (to, self.bits) {
            (Location::Register(to), _) => asm!(self; mov Rd(to), value as i32),
            (Location::Memory(to), Eight) => addressed!(self, to, {mov BYTE} {, value as i8}),
            (Location::Memory(_), _) if value == 0 => self.store(to, Rq::RCX),
            (Location::Memory(_), _) => {
                self.store_constant(Location::Register(Rq::RAX), value);
                self.store(to, Rq::RAX);
            }
        }
    }

    pub(super) fn add_constant(&mut self, to: Location, amount: u32) {
        match (to, self.bits, i8::try_from(self.bits.signed(amount))) {
            (Location::Register(to), _, Ok(amount)) => asm!(self; add Rd(to), BYTE amount),
            (Location::Memory(to), Eight, Ok(amount)) => {
                addressed!(self, to, {add BYTE} {, amount})
            }
            _ => {
                self.store_constant(Location::Register(Rq::RDX), amount);
                self.add_register(to, Rq::RDX);
            }
        }
    }

    /// Sets the zero flag if the location holds zero.
    pub(super) fn test(&mut self, location: Location) {
        match (location, self.bits) {
            (Location::Register(it), Eight) => asm!(self; test Rb(it), Rb(it)),
            (Location::Register(it), Sixteen) => asm!(self; test Rw(it), Rw(it)),
            (Location::Register(it), ThirtyTwo) => asm!(self; test Rd(it), Rd(it)),
            (Location::Memory(it), Eight) => addressed!(self, it, {cmp} {, cl}),
            (Location::Memory(it), Sixteen) => addressed!(self, it, {cmp} {, cx}),
            (Location::Memory(it), ThirtyTwo) => addressed!(self, it, {cmp} {, ecx}),
        }
    }

    /// How many bytes [`Self::test`] takes.
    pub(super) fn test_length(&self, location: Location) -> usize {
        let prefix = usize::from(self.bits == Sixteen);
        match location {
            Location::Register(_) | Location::Memory(Address::Near(_)) => prefix + 3,
            Location::Memory(_) => prefix + 6,
        }
    }
}
