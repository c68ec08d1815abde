//! Expressions with their types, so that `plan` can write them as plain Rust.
//!
//! `&own & !&pinned` builds a tree, and an ill-typed one does not compile. Constants are folded as
//! the tree is built, so that a rule which a game lacks leaves nothing behind.
//!
//! The operators are kept out of line: `plan` has thousands of them, and would be slow to build.

use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Rem, Shl, Shr, Sub};
use std::rc::Rc;

use piecewise_runtime::native::{Cells as _, Field};

use super::size::Size;
use super::{Binary, Bits, Expr, Local, Part, Place, Type, Unary};

/// A longer list is joined in runs of this many, so that its tree stays shallow.
pub const RUN: usize = 64;

/// An expression of the type that `T` marks.
#[derive(Debug)]
pub struct Value<T>(pub Rc<Expr>, Size, PhantomData<T>);

/// A marker for one of the program's types.
pub trait Typed {
    const TYPE: Type;
}

macro_rules! types {
    ($($name:ident $marker:ident)*) => {$(
        #[derive(Debug)]
        pub struct $marker;
        pub type $name = Value<$marker>;

        impl Typed for $marker {
            const TYPE: Type = Type::$name;
        }
    )*};
}

types! {
    Bool IsBool  Int IsInt  Cells IsCells  Ply IsPly  State IsState
    List IsList  Distinct IsDistinct  Loans IsLoans
}

impl<T> Clone for Value<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1, PhantomData)
    }
}

impl<T> PartialEq for Value<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> From<&Self> for Value<T> {
    fn from(value: &Self) -> Self {
        value.clone()
    }
}

impl From<bool> for Bool {
    fn from(value: bool) -> Self {
        Self::new(Expr::Bool(value))
    }
}

impl From<Bits> for Cells {
    fn from(value: Bits) -> Self {
        Self::new(Expr::Cells(value))
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Int {
            fn from(value: $integer) -> Self {
                Self::new(Expr::Int(value.into()))
            }
        }
    )*};
}

integers!(u8 u16 u32 i32 i64);

impl<T: Typed> Value<T> {
    #[inline(never)]
    pub fn new(expr: impl Into<Rc<Expr>>) -> Self {
        let expr = expr.into();
        let size = Size::of(&expr);
        Self(expr, size, PhantomData)
    }

    /// The same without a walk, given the sizes of the operands.
    #[inline(never)]
    fn over<const N: usize>(expr: Expr, operands: [Size; N]) -> Self {
        Self(expr.into(), Size::over(operands), PhantomData)
    }

    /// Joins `parts` by an associative operator.
    pub fn joined(
        parts: impl IntoIterator<Item = Self>,
        join: impl Fn(Self, Self) -> Self,
    ) -> Option<Self> {
        let mut parts = parts.into_iter().fuse();
        let runs = std::iter::from_fn(|| parts.by_ref().take(RUN).reduce(&join));
        runs.reduce(&join)
    }

    pub(super) fn size(&self) -> Size {
        self.1
    }

    /// An empty list, or no loans.
    pub fn empty() -> Self {
        Self::new(Expr::Empty(T::TYPE))
    }

    pub fn expr(&self) -> Rc<Expr> {
        self.0.clone()
    }

    /// # Panics
    ///
    /// Panics unless this reads a variable or a part of one.
    #[inline(never)]
    pub fn place(&self) -> Place {
        let Expr::Read(place) = *self.0 else { panic!("{:?} is no variable", self.0) };
        place
    }

    pub fn local(&self) -> Local {
        self.place().local()
    }

    pub fn is_constant(&self) -> bool {
        matches!(*self.0, Expr::Bool(_) | Expr::Int(_) | Expr::Cells(_))
    }

    /// Whether it is sure to be false, zero or the empty set.
    pub fn is_nothing(&self) -> bool {
        is_nothing(&self.0)
    }

    /// Whether it is sure to be true, or every bit.
    pub fn is_everything(&self) -> bool {
        is_everything(&self.0)
    }

    pub fn equals(&self, other: impl Into<Self>) -> Bool {
        binary(Binary::Equal, self, &other.into())
    }

    #[inline(never)]
    pub(super) fn unary<R: Typed>(&self, operator: Unary) -> Value<R> {
        Value::over(Expr::Unary(operator, self.expr()), [self.1])
    }
}

#[inline(never)]
fn is_nothing(expr: &Expr) -> bool {
    matches!(expr, Expr::Bool(false) | Expr::Int(0)) || *expr == Expr::Cells(Bits::NONE)
}

#[inline(never)]
fn is_everything(expr: &Expr) -> bool {
    matches!(expr, Expr::Bool(true) | Expr::Int(-1)) || *expr == Expr::Cells(!Bits::NONE)
}

#[inline(never)]
fn binary<A, B, R: Typed>(operator: Binary, left: &Value<A>, right: &Value<B>) -> Value<R> {
    use Binary::{Add, And, AndThen, Multiply, Or, OrElse, ShiftLeft, ShiftRight, Subtract, Xor};
    let sizes = [left.1, right.1];
    let (left, right) = (&left.0, &right.0);
    if let Some(constant) = folded(operator, left, right) {
        return Value::new(constant);
    }
    let are_equal = || sizes[0].nodes == sizes[1].nodes && left == right;
    let kept = match operator {
        And | AndThen if is_nothing(left) || is_everything(right) || are_equal() => 0,
        And | AndThen if is_nothing(right) || is_everything(left) => 1,
        Or | OrElse if is_everything(left) || are_equal() => 0,
        Or | OrElse if is_everything(right) => 1,
        Or | OrElse | Xor | Add | Subtract | ShiftLeft | ShiftRight if is_nothing(right) => 0,
        Or | OrElse | Xor | Add if is_nothing(left) => 1,
        Multiply if **right == Expr::Int(1) => 0,
        _ => return Value::over(Expr::Binary(operator, [left.clone(), right.clone()]), sizes),
    };
    Value([left, right][kept].clone(), sizes[kept], PhantomData)
}

fn folded(operator: Binary, left: &Expr, right: &Expr) -> Option<Expr> {
    Some(match (operator, left, right) {
        (Binary::And, &Expr::Cells(a), &Expr::Cells(b)) => Expr::Cells(a & b),
        (Binary::Or, &Expr::Cells(a), &Expr::Cells(b)) => Expr::Cells(a | b),
        (Binary::Has, cells, _) if is_nothing(cells) || is_everything(cells) => {
            Expr::Bool(is_everything(cells))
        }
        (Binary::Borrowed, Expr::Empty(_), _) => Expr::Int(0),
        (Binary::Equal, Expr::Int(a), Expr::Int(b)) => Expr::Bool(a == b),
        (Binary::Less, Expr::Int(a), Expr::Int(b)) => Expr::Bool(a < b),
        (_, &Expr::Int(a), &Expr::Int(b)) => Expr::Int(match operator {
            Binary::And => a & b,
            Binary::Or => a | b,
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::Remainder => a % b,
            Binary::ShiftLeft => a << b,
            Binary::ShiftRight => a >> b,
            _ => return None,
        }),
        _ => return None,
    })
}

macro_rules! operators {
    ($trait:ident $method:ident $operator:ident: $($kind:ty)*) => {$(
        impl<R: Into<$kind>> $trait<R> for $kind {
            type Output = $kind;

            #[inline(never)]
            fn $method(self, other: R) -> $kind {
                binary(Binary::$operator, &self, &other.into())
            }
        }

        impl<R: Into<$kind>> $trait<R> for &$kind {
            type Output = $kind;

            #[inline(never)]
            fn $method(self, other: R) -> $kind {
                binary(Binary::$operator, self, &other.into())
            }
        }
    )*};
}

operators!(BitAnd bitand And: Bool Int Cells);
operators!(BitOr bitor Or: Bool Int Cells);
operators!(BitXor bitxor Xor: Cells);
operators!(Add add Add: Int);
operators!(Sub sub Subtract: Int);
operators!(Mul mul Multiply: Int);
operators!(Rem rem Remainder: Int);
operators!(Shl shl ShiftLeft: Int);
operators!(Shr shr ShiftRight: Int);

impl<T: Typed> Not for &Value<T> {
    type Output = Value<T>;

    #[inline(never)]
    fn not(self) -> Value<T> {
        match &*self.0 {
            Expr::Bool(value) => Value::new(Expr::Bool(!value)),
            Expr::Cells(cells) => Value::new(Expr::Cells(!*cells)),
            Expr::Unary(Unary::Not, operand) => {
                Value(operand.clone(), self.1.operand(), PhantomData)
            }
            _ => self.unary(Unary::Not),
        }
    }
}

impl<T: Typed> Not for Value<T> {
    type Output = Self;

    fn not(self) -> Self {
        !&self
    }
}

impl Bool {
    pub fn and_then(&self, other: impl Into<Self>) -> Self {
        binary(Binary::AndThen, self, &other.into())
    }

    pub fn or_else(&self, other: impl Into<Self>) -> Self {
        binary(Binary::OrElse, self, &other.into())
    }

    #[inline(never)]
    pub fn select<T: Typed>(&self, yes: &Value<T>, no: &Value<T>) -> Value<T> {
        match *self.0 {
            Expr::Bool(false) => no.clone(),
            _ if self.is_everything() || yes == no => yes.clone(),
            _ => Value::over(
                Expr::Select([self.expr(), yes.expr(), no.expr()]),
                [self.1, yes.1, no.1],
            ),
        }
    }

    pub fn indicator(&self) -> Int {
        if let Expr::Bool(value) = *self.0 {
            u8::from(value).into()
        } else {
            self.unary(Unary::Indicator)
        }
    }
}

impl Int {
    /// Its value, if that is known and can be an index.
    pub fn constant(&self) -> Option<usize> {
        if let Expr::Int(value) = *self.0 { value.try_into().ok() } else { None }
    }

    pub fn less(&self, other: impl Into<Self>) -> Bool {
        binary(Binary::Less, self, &other.into())
    }

    pub fn at_most(&self, other: impl Into<Self>) -> Self {
        binary(Binary::Min, self, &other.into())
    }

    pub fn at_least(&self, other: impl Into<Self>) -> Self {
        binary(Binary::Max, self, &other.into())
    }

    /// Itself if `condition` holds, and otherwise 0.
    pub fn when(&self, condition: impl Into<Bool>) -> Self {
        condition.into().select(self, &0.into())
    }

    pub fn has_bit(&self, bit: impl Into<Self>) -> Bool {
        (self >> bit & 1).equals(1)
    }

    pub fn is_one_of(&self, values: &[u8]) -> Bool {
        let tests = values.iter().map(|&value| self.equals(value));
        Bool::joined(tests, Bool::bitor).unwrap_or_else(|| false.into())
    }

    /// The set of this bit.
    pub fn only(&self) -> Cells {
        match self.constant() {
            Some(bit) => Bits::only(bit as u32).into(),
            None => self.unary(Unary::Only),
        }
    }
}

impl Cells {
    pub fn none() -> Self {
        Bits::NONE.into()
    }

    /// Every bit, whether or not it is a cell's.
    pub fn all() -> Self {
        (!Bits::NONE).into()
    }

    #[inline(never)]
    pub fn union(sets: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(sets, Self::bitor).unwrap_or_else(Self::none)
    }

    /// With no sets, every bit.
    pub fn intersection(sets: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(sets, Self::bitand).unwrap_or_else(Self::all)
    }

    pub fn any(&self) -> Bool {
        match &*self.0 {
            _ if self.is_nothing() || self.is_everything() => self.is_everything().into(),
            _ => self.unary(Unary::Any),
        }
    }

    pub fn several(&self) -> Bool {
        if self.is_nothing() { false.into() } else { self.unary(Unary::Several) }
    }

    pub fn count(&self) -> Int {
        if self.is_nothing() { 0.into() } else { self.unary(Unary::Count) }
    }

    pub fn lowest(&self) -> Int {
        self.unary(Unary::Lowest)
    }

    pub fn as_number(&self) -> Int {
        self.unary(Unary::AsNumber)
    }

    pub fn has(&self, bit: impl Into<Int>) -> Bool {
        binary(Binary::Has, self, &bit.into())
    }

    /// Itself if `condition` holds, and otherwise the empty set.
    pub fn when(&self, condition: impl Into<Bool>) -> Self {
        condition.into().select(self, &Self::none())
    }

    pub fn shifted(&self, by: i32) -> Self {
        if by == 0 || self.is_nothing() { self.clone() } else { self.unary(Unary::Shift(by)) }
    }

    /// See [`Expr::Ride`].
    pub fn ride(&self, [below, above]: &[Self; 2]) -> Self {
        if self.is_nothing() || below.is_nothing() && above.is_nothing() {
            return below | above;
        }
        Self::new(Expr::Ride([self.expr(), below.expr(), above.expr()]))
    }
}

impl State {
    #[inline(never)]
    pub fn set(&self, field: Field) -> Cells {
        Value::new(Expr::Read(Place::Field(self.local(), field)))
    }

    #[inline(never)]
    pub fn number(&self, field: Field) -> Int {
        Value::new(Expr::Read(Place::Field(self.local(), field)))
    }

    /// The pieces of the player to move.
    pub fn own(&self) -> Cells {
        self.set(Field::Side(0))
    }

    pub fn turn(&self) -> Int {
        self.number(Field::Turn)
    }
}

impl Ply {
    pub fn of([from, to, piece, castle]: [Int; 4], [victims, crossed]: [Cells; 2]) -> Self {
        Self::new(Expr::Ply([from.0, to.0, piece.0, castle.0, victims.0, crossed.0]))
    }

    /// A move that removes nothing.
    pub fn quiet(from: impl Into<Int>, to: impl Into<Int>, piece: impl Into<Int>) -> Self {
        Self::of([from.into(), to.into(), piece.into(), 0.into()], [Cells::none(), Cells::none()])
    }

    /// The same move with one part changed.
    pub fn with<T: Typed>(&self, changed: Part, value: &Value<T>) -> Self {
        let part = |part| if part == changed { value.expr() } else { self.part::<T>(part).0 };
        Self::new(Expr::Ply(Part::ALL.map(part)))
    }

    #[inline(never)]
    fn part<T: Typed>(&self, part: Part) -> Value<T> {
        match &*self.0 {
            Expr::Ply(parts) => Value::new(parts[part as usize].clone()),
            _ => Value::new(Expr::Read(Place::Part(self.local(), part))),
        }
    }

    pub fn origin(&self) -> Int {
        self.part(Part::From)
    }

    pub fn to(&self) -> Int {
        self.part(Part::To)
    }

    pub fn piece(&self) -> Int {
        self.part(Part::Piece)
    }

    pub fn castle(&self) -> Int {
        self.part(Part::Castle)
    }

    pub fn victims(&self) -> Cells {
        self.part(Part::Victims)
    }

    pub fn crossed(&self) -> Cells {
        self.part(Part::Crossed)
    }
}

impl Loans {
    pub fn of(&self, cells: &Cells) -> Int {
        binary(Binary::Borrowed, self, cells)
    }
}
