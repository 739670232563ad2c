//! The tokens by which rocFFT names a transform, such as `real_forward_len_64_64_single_op_batch_10`.

use std::iter::Peekable;
use std::str::Split;

use strum::{EnumString, IntoStaticStr};

use crate::model::Work;
use crate::order::Sort;

/// What a token says about its transform.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// Real, as against complex.
    pub real: bool,
    pub inverse: bool,
    /// One for each dimension.
    pub lengths: Vec<u64>,
    pub precision: Precision,
    pub in_place: bool,
    pub batch: u64,
    /// How the input is spread over devices; empty where it is not.
    pub input_bricks: Vec<Brick>,
    /// The same for the output.
    pub output_bricks: Vec<Brick>,
    /// The number of devices over which the library itself spreads the work.
    pub multi_gpu: Option<u64>,
    pub callbacks: bool,
    pub scaled: bool,
}

/// The width of a transform's numbers, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Precision {
    Half = 2,
    Single = 4,
    Double = 8,
}

/// The piece of a transform's data that one device holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Brick {
    /// Where it starts: in the batch, then along each axis.
    pub lower: Vec<u64>,
    /// The process that holds it.
    pub rank: u64,
    /// The device's number within that process.
    pub device: u64,
}

impl Token {
    /// How many devices take part. Each process numbers its own from zero.
    pub fn devices(&self) -> u64 {
        let bricks = self.input_bricks.iter().chain(&self.output_bricks);
        let mut devices: Vec<_> = bricks.map(|brick| (brick.rank, brick.device)).collect();
        devices.order_by(Ord::cmp);
        devices.dedup();
        (devices.len() as u64).max(self.multi_gpu.unwrap_or(0)).max(1)
    }

    /// The radix-2 count of operations, halved for a real transform, and one read and one write of the data.
    pub fn work(&self) -> Work {
        let points: f64 = self.lengths.iter().map(|&length| length as f64).product();
        let elements = points * self.batch as f64;
        let (operations, numbers) = if self.real { (2.5, 1.0) } else { (5.0, 2.0) };
        let usable = |amount: f64| (amount.is_finite() && amount > 0.0).then_some(amount);
        Work {
            flops: usable(operations * elements * points.log2()),
            bytes: usable(2.0 * elements * numbers * f64::from(self.precision as u8)),
            items: None,
            fft: true,
        }
    }
}

/// Reads a token, which may stop anywhere after its batch. Any other name gives `None`.
pub fn parse(name: &str) -> Option<Token> {
    let mut words = Words(name.split('_').peekable());
    let mut token = Token {
        real: words.is_rather("real", "complex")?,
        inverse: words.is_rather("inverse", "forward")?,
        lengths: words.numbers_after("len")?,
        precision: words.0.next()?.parse().ok()?,
        in_place: words.is_rather("ip", "op")?,
        batch: words.number_after("batch")?,
        input_bricks: Vec::new(),
        output_bricks: Vec::new(),
        multi_gpu: None,
        callbacks: false,
        scaled: false,
    };
    // Strides, distances and offsets bear on no parameter. They are passed over, as are words from later versions.
    while let Some(word) = words.0.next() {
        match word {
            "ifield" => token.input_bricks.extend(std::iter::from_fn(|| words.brick())),
            "ofield" => token.output_bricks.extend(std::iter::from_fn(|| words.brick())),
            "multigpu" => token.multi_gpu = words.number(),
            "CB" => token.callbacks = true,
            "scale" => token.scaled = true,
            _ => {}
        }
    }
    Some(token)
}

struct Words<'a>(Peekable<Split<'a, char>>);

impl Words<'_> {
    /// Whether the next word is `this` rather than `that`; `None` if it is neither.
    fn is_rather(&mut self, this: &str, that: &str) -> Option<bool> {
        self.0.next().filter(|word| [this, that].contains(word)).map(|word| word == this)
    }

    fn number(&mut self) -> Option<u64> {
        let number = self.0.peek()?.parse().ok()?;
        self.0.next();
        Some(number)
    }

    fn number_after(&mut self, keyword: &str) -> Option<u64> {
        self.0.next_if_eq(&keyword)?;
        self.number()
    }

    fn numbers_after(&mut self, keyword: &str) -> Option<Vec<u64>> {
        self.0.next_if_eq(&keyword)?;
        let numbers: Vec<u64> = std::iter::from_fn(|| self.number()).collect();
        (!numbers.is_empty()).then_some(numbers)
    }

    fn brick(&mut self) -> Option<Brick> {
        self.0.next_if_eq(&"brick")?;
        let lower = self.numbers_after("lower")?;
        self.numbers_after("upper")?;
        self.numbers_after("stride")?;
        let rank = self.number_after("rank").unwrap_or(0);
        Some(Brick { lower, rank, device: self.number_after("dev")? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_may_stop_after_its_batch() {
        let short = parse("real_inverse_len_64_128_half_ip_batch_10").unwrap();
        assert_eq!((short.real, short.inverse, short.in_place), (true, true, true));
        assert_eq!((&short.lengths[..], short.precision, short.batch), (&[64, 128][..], Precision::Half, 10));
        let long =
            "real_inverse_len_64_128_half_ip_batch_10_istride_65_1_HI_ostride_130_1_R_idist_4160_odist_8320";
        assert_eq!(parse(long), Some(short));
    }

    #[test]
    fn other_names_are_no_tokens() {
        for name in
            ["", "BM_sort/8", "real_forward_len_single_ip_batch_1", "real_forward_len_8_single_ip_batch"]
        {
            assert_eq!(parse(name), None, "{name}");
        }
    }

    #[test]
    fn devices_are_counted_across_bricks_and_ranks() {
        let devices =
            |tail: &str| parse(&format!("complex_forward_len_8_single_op_batch_1{tail}")).unwrap().devices();
        let brick = "_brick_lower_0_0_upper_1_4_stride_4_1";
        assert_eq!(devices(""), 1);
        assert_eq!(devices("_istride_1_CI_ostride_1_CI_CB_scale_multigpu_4"), 4);
        assert_eq!(
            devices(&format!("_ifield{brick}_dev_0{brick}_dev_1_ofield{brick}_dev_1{brick}_dev_2")),
            3
        );
        assert_eq!(devices(&format!("_ifield{brick}_dev_0{brick}_rank_1_dev_0_ostride_1_CI")), 2);
    }

    #[test]
    fn work_follows_the_radix_2_conventions() {
        let complex = parse("complex_forward_len_1024_double_op_batch_10").unwrap().work();
        assert_eq!((complex.flops, complex.bytes), (Some(512_000.0), Some(327_680.0)));
        let real = parse("real_forward_len_32_32_single_op_batch_10").unwrap().work();
        assert_eq!((real.flops, real.bytes), (Some(256_000.0), Some(81_920.0)));
    }
}
