//! Rectangles of pixels.

pub type Point = (i32, i32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn about((x, y): Point, width: i32, height: i32) -> Self {
        Self { left: x - width / 2, top: y - height / 2, width, height }
    }

    pub fn centre(self) -> Point {
        (self.left + self.width / 2, self.top + self.height / 2)
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.left..self.left + self.width).contains(&x)
            && (self.top..self.top + self.height).contains(&y)
    }

    pub fn inset(self, across: i32, down: i32) -> Self {
        Self {
            left: self.left + across,
            top: self.top + down,
            width: (self.width - 2 * across).max(0),
            height: (self.height - 2 * down).max(0),
        }
    }

    /// Takes a strip off the top, and returns it.
    pub fn cut_top(&mut self, height: i32) -> Self {
        let strip = Self { height: height.min(self.height), ..*self };
        (self.top, self.height) = (self.top + strip.height, self.height - strip.height);
        strip
    }

    pub fn cut_bottom(&mut self, height: i32) -> Self {
        let height = height.min(self.height);
        self.height -= height;
        Self { top: self.top + self.height, height, ..*self }
    }

    pub fn cut_left(&mut self, width: i32) -> Self {
        let strip = Self { width: width.min(self.width), ..*self };
        (self.left, self.width) = (self.left + strip.width, self.width - strip.width);
        strip
    }

    pub fn cut_right(&mut self, width: i32) -> Self {
        let width = width.min(self.width);
        self.width -= width;
        Self { left: self.left + self.width, width, ..*self }
    }

    /// The tile with this index, in reading order, of a grid that fills the rectangle.
    pub fn tile(self, index: usize, columns: usize, rows: usize) -> Self {
        let (width, height) = (self.width / columns as i32, self.height / rows as i32);
        let (column, row) = ((index % columns) as i32, (index / columns) as i32);
        Self { left: self.left + column * width, top: self.top + row * height, width, height }
    }
}
