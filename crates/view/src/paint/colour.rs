//! Colours, with opacity.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Colour([u8; 4]);

impl Colour {
    pub const WHITE: Colour = Colour::rgb([255; 3]);
    pub const BLACK: Colour = Colour::rgb([0; 3]);

    pub const fn rgb([red, green, blue]: [u8; 3]) -> Colour {
        Colour([red, green, blue, 255])
    }

    pub const fn rgba(channels: [u8; 4]) -> Colour {
        Colour(channels)
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn channels(self) -> [u8; 4] {
        self.0
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == u8::MAX
    }

    pub fn faded(self, opacity: f32) -> Colour {
        let [red, green, blue, alpha] = self.0;
        Colour([red, green, blue, (f32::from(alpha) * opacity.min(1.0)) as u8])
    }

    /// `share` of the way to `other`.
    pub fn toward(self, other: Colour, share: f32) -> Colour {
        let mix =
            |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share) as u8;
        Colour(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    pub fn times(self, other: Colour) -> Colour {
        Colour(std::array::from_fn(|channel| {
            (u16::from(self.0[channel]) * u16::from(other.0[channel]) / 255) as u8
        }))
    }

    pub fn with_opacity_of(self, other: Colour) -> Colour {
        Colour([self.0[0], self.0[1], self.0[2], other.0[3]])
    }

    pub fn without_opacity(self) -> [u8; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }
}
