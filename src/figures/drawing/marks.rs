//! The marks at data points. Their shapes carry the meaning where there is no colour.

use super::theme::PAPER;
use super::{Canvas, Colour, Layer, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Circle,
    Square,
    Diamond,
    Plus,
    Star,
    Hourglass,
    Bowtie,
    Cross,
    Up,
    Down,
    Ring,
    HollowDown,
}

/// A shape with its looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub shape: Shape,
    pub colour: Colour,
    /// That of a circle of about the same weight.
    pub radius: f64,
    pub layer: Layer,
}

impl Mark {
    /// The width of a line that joins such marks.
    pub fn line_width(self) -> f64 {
        self.radius * 0.8 - 0.3
    }

    /// The same mark, larger or smaller.
    pub fn scaled(self, factor: f64) -> Self {
        Self { radius: self.radius * factor, ..self }
    }
}

impl Shape {
    /// Its corners at a radius of 1, clockwise; none if it is round.
    #[rustfmt::skip]
    fn corners(self) -> &'static [Point] {
        match self {
            Self::Circle | Self::Ring => &[],
            Self::Square => &[(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
            Self::Diamond => &[(0.0, -1.25), (1.25, 0.0), (0.0, 1.25), (-1.25, 0.0)],
            Self::Up => &[(0.0, -1.35), (1.25, 0.8), (-1.25, 0.8)],
            Self::Down | Self::HollowDown => &[(-1.25, -0.8), (1.25, -0.8), (0.0, 1.35)],
            Self::Hourglass => &[(-1.1, -1.1), (1.1, -1.1), (0.2, 0.0), (1.1, 1.1), (-1.1, 1.1), (-0.2, 0.0)],
            Self::Bowtie => &[(-1.1, -1.1), (0.0, -0.2), (1.1, -1.1), (1.1, 1.1), (0.0, 0.2), (-1.1, 1.1)],
            Self::Star => &[
                (0.0, -1.5), (0.45, -0.45), (1.5, 0.0), (0.45, 0.45),
                (0.0, 1.5), (-0.45, 0.45), (-1.5, 0.0), (-0.45, -0.45),
            ],
            Self::Plus => &[
                (-0.4, -1.25), (0.4, -1.25), (0.4, -0.4), (1.25, -0.4), (1.25, 0.4), (0.4, 0.4),
                (0.4, 1.25), (-0.4, 1.25), (-0.4, 0.4), (-1.25, 0.4), (-1.25, -0.4), (-0.4, -0.4),
            ],
            Self::Cross => &[
                (-0.75, -1.1), (0.0, -0.35), (0.75, -1.1), (1.1, -0.75), (0.35, 0.0), (1.1, 0.75),
                (0.75, 1.1), (0.0, 0.35), (-0.75, 1.1), (-1.1, 0.75), (-0.35, 0.0), (-1.1, -0.75),
            ],
        }
    }
}

impl Canvas {
    pub fn mark(&mut self, at: Point, mark: Mark) {
        self.solid(at, mark);
        let hole = match mark.shape {
            Shape::Ring => 0.64,
            Shape::HollowDown => 0.5,
            _ => return,
        };
        self.solid(at, Mark { colour: PAPER, layer: Layer::Hole, ..mark.scaled(hole) });
    }

    fn solid(&mut self, (x, y): Point, Mark { shape, colour, radius, layer }: Mark) {
        match shape.corners() {
            [] => self.disc((x, y), radius, colour, layer),
            corners => {
                let corners = corners.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius));
                self.polygon(corners, colour, layer);
            }
        }
    }
}
