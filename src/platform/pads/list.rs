//! The one list of mappings behind both back ends, in SDL's format: a GUID, a name, then which part is which.

pub const MAPPINGS: &str = if cfg!(target_os = "linux") {
    include_str!("../../../data/pads/linux.txt")
} else if cfg!(windows) {
    include_str!("../../../data/pads/windows.txt")
} else if cfg!(target_os = "macos") {
    include_str!("../../../data/pads/macos.txt")
} else {
    ""
};

/// What SDL and gilrs both call a model of pad, give or take a checksum and a version.
pub type Guid = [u8; 16];

/// The part of a GUID that the two back ends agree on: USB's numbers for the maker and the product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Product([u8; 4]);

impl Product {
    pub fn of(guid: Guid) -> Self {
        let [maker_low, maker_high] = [guid[4], guid[5]];
        let [product_low, product_high] = [guid[8], guid[9]];
        Self([maker_low, maker_high, product_low, product_high])
    }
}

/// Whether the list has this pad, and says nothing of half an axis or a reversed one, which gilrs gets wrong.
#[cfg(feature = "gilrs")]
pub fn has_plain_mapping(guid: Guid) -> bool {
    const HALF_OR_REVERSED_MARKS: [char; 3] = ['+', '-', '~'];
    let digits = format!("{:032x}", u128::from_be_bytes(guid));
    let Some(line) = MAPPINGS.lines().rfind(|line| line.starts_with(&digits)) else { return false };
    let mut parts_after_name = line.split(',').skip(2);
    !parts_after_name.any(|part| part.contains(HALF_OR_REVERSED_MARKS))
}

#[cfg(test)]
#[cfg(all(feature = "gilrs", target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn gilrs_is_trusted_only_with_listed_pads_whose_axes_are_whole() {
        let xbox_360 = 0x030000005e0400008e02000014010000_u128;
        let snes_style = 0x030000001f08000001e4000010010000_u128;
        let unlisted = 0x03000000341200007856000010010000_u128;
        assert!(has_plain_mapping(xbox_360.to_be_bytes()));
        assert!(MAPPINGS.contains(&format!("{snes_style:032x}")));
        assert!(!has_plain_mapping(snes_style.to_be_bytes()));
        assert!(!has_plain_mapping(unlisted.to_be_bytes()));
    }
}
