//! Constants, loads and stores, whose instructions depend on the size of a number and of a cell.

use dynasmrt::DynasmApi;
use dynasmrt::aarch64::RX::{self, X2, X3, X4};

use super::{Aarch64, frame, word};
use crate::engine::bytecode::Place;
use crate::ir::CellBits::{Eight, Sixteen, ThirtyTwo};

/// Defines a method that moves a cell between a register and memory. For each width it takes the
/// instruction whose offset is scaled and unsigned, and the form with a signed 9-bit offset.
macro_rules! access {
    ($name:ident, $($bits:ident: $scaled:ident $unscaled:ident),*) => {
        fn $name(&mut self, register: RX, place: Place) {
            let (base, offset) = self.in_memory(place);
            match (self.bits, offset) {$(
                ($bits, 0..) if offset < 4096 * self.bits.bytes() as i32 => {
                    asm!(self; $scaled W(register), [XSP(base), offset as u32]);
                }
                ($bits, -256..0) => asm!(self; $unscaled W(register), [XSP(base), offset]),
                ($bits, _) => {
                    self.constant(X2, offset.into());
                    asm!(self; $scaled W(register), [XSP(base), x2]);
                }
            )*}
        }
    };
}

impl Aarch64 {
    access!(load, Eight: ldrb ldurb, Sixteen: ldrh ldurh, ThirtyTwo: ldr ldur);
    access!(store, Eight: strb sturb, Sixteen: strh sturh, ThirtyTwo: str stur);

    /// The machine register of a place, if it has one.
    pub(super) fn register(&self, place: Place) -> Option<RX> {
        match place {
            Place::Cell(_) => None,
            Place::Register(index) => self.registers.get(index as usize).copied(),
        }
    }

    /// For a place with no machine register, a base register and an offset in bytes.
    fn in_memory(&self, place: Place) -> (RX, i32) {
        match place {
            Place::Cell(cell) => (X4, cell * self.bits.bytes() as i32),
            Place::Register(index) => (X3, word(frame::REGISTERS + index as usize) as i32),
        }
    }

    /// A register that holds the place: the place's own, or `scratch`.
    pub(super) fn read(&mut self, place: Place, scratch: RX) -> RX {
        self.register(place).unwrap_or_else(|| {
            self.load(scratch, place);
            scratch
        })
    }

    /// Puts the place in `scratch`, with zeros above the width of a cell.
    pub(super) fn read_exactly(&mut self, place: Place, scratch: RX) -> RX {
        match self.register(place) {
            Some(register) => self.zero_extend(scratch, register),
            None => self.load(scratch, place),
        }
        scratch
    }

    pub(super) fn write(&mut self, place: Place, from: RX) {
        match self.register(place) {
            Some(register) if register == from => {}
            Some(register) => asm!(self; mov W(register), W(from)),
            None => self.store(from, place),
        }
    }

    pub(super) fn zero_extend(&mut self, to: RX, from: RX) {
        match self.bits {
            Eight => asm!(self; uxtb W(to), W(from)),
            Sixteen => asm!(self; uxth W(to), W(from)),
            ThirtyTwo => asm!(self; mov W(to), W(from)),
        }
    }

    /// An instruction holds 16 bits of `value`. The first instruction also sign-extends.
    pub(super) fn constant(&mut self, to: RX, value: i64) {
        let part = |value: i64, shift: u32| u32::from((value >> shift) as u16);
        if value < 0 {
            asm!(self; movn X(to), part(!value, 0));
        } else {
            asm!(self; movz X(to), part(value, 0));
        }
        for shift in [16, 32, 48] {
            if part(value, shift) != part(value >> 63, 0) {
                asm!(self; movk X(to), part(value, shift), lsl shift);
            }
        }
    }

    /// Adds in all 64 bits, so as to serve for addresses too.
    pub(super) fn add_constant(&mut self, to: RX, from: RX, amount: i32) {
        match amount {
            0..4096 => asm!(self; add XSP(to), XSP(from), amount as u32),
            -4095..0 => asm!(self; sub XSP(to), XSP(from), amount.unsigned_abs()),
            _ => {
                self.constant(X2, amount.into());
                asm!(self; add X(to), X(from), x2);
            }
        }
    }

    /// A register that holds the base plus `offset`.
    pub(super) fn address(&mut self, offset: i32) -> RX {
        if offset == 0 {
            return X4;
        }
        self.add_constant(X2, X4, offset);
        X2
    }
}
