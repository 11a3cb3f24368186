//! Godot's strings to Rust's and back.

use crate::ffi::code_points;
use crate::prelude::*;

/// Godot's strings can hold half a surrogate pair, on which the `godot` crate's own conversion panics.
pub fn read(text: &GString) -> Result<SmolStr> {
    let invalid =
        |code| Error::new(ErrorKind::InvalidText, format_args!("the text is not valid Unicode: it has U+{code:X}"));
    code_points(text).iter().map(|&code| char::from_u32(code).ok_or_else(|| invalid(code))).collect()
}

/// A string with a NUL, which a save from another engine may hold, would be cut short in Godot.
pub fn write(text: &str) -> Result<GString> {
    if text.contains('\0') {
        let message = format_args!("{:.80} contains a NUL, which Godot's strings cannot hold", format!("{text:?}"));
        return Err(Error::new(ErrorKind::InvalidText, message));
    }
    Ok(for_display(text))
}

pub fn write_name(text: &str) -> Result<StringName> {
    Ok(StringName::from(&write(text)?))
}

/// Writes a NUL as `\0`.
pub fn for_display(text: &str) -> GString {
    // Godot drops a byte order mark from the start of UTF-8, but not from the start of UTF-32.
    if text.starts_with('\u{feff}') || text.contains('\0') {
        return text.replace('\0', "\\0").chars().collect::<Vec<_>>().as_slice().into();
    }
    text.into()
}

/// An enum's variant as scripts see it: `KeptAside` is `"kept_aside"`.
pub fn snake_case(variant: impl std::fmt::Debug) -> Variant {
    GString::from(&format!("{variant:?}")).to_snake_case().to_variant()
}
