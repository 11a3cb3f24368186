//! The dictionaries that describe a slot, and their thumbnails.
//!
//! `Image` is called by name, since it is not among the classes that the `godot` crate binds here.

use godot::classes::ClassDb;
use godot::obj::Singleton;
use tally::{SlotHeader, SlotInfo};

use crate::convert::text::{for_display, snake_case};
use crate::convert::values::{Fields, mismatch};
use crate::prelude::*;

/// How a file starts, and the method of `Image` that reads it. Another engine's game may have chosen any of these.
const IMAGE_FORMATS: [(&[u8], &str); 3] = [
    (b"\x89PNG", "load_png_from_buffer"),
    (b"\xff\xd8\xff", "load_jpg_from_buffer"),
    (b"RIFF", "load_webp_from_buffer"),
];

pub fn read_header(given: &AnyDictionary) -> Result<SlotHeader> {
    let options = Options::new(given, &["title", "thumbnail", "fields", "saved_at"])?;
    Ok(SlotHeader {
        title: options.or_default::<SmolStr>("title")?.into(),
        saved_at: options.get_with("saved_at", read_milliseconds)?.unwrap_or_default(),
        fields: options.or_default("fields")?,
        thumbnail: options.get_with("thumbnail", read_thumbnail)?.unwrap_or_default().to_vec(),
    })
}

// None of this can fail, so that one odd slot does not hide the others from a menu.
described!(slot: SlotInfo =>
    name,
    title = slot.header.title,
    saved_at = slot.header.saved_at.div_euclid(1000),
    fields = write_fields(&slot.header.fields),
    thumbnail = decode_image(&slot.header.thumbnail),
    thumbnail_bytes = PackedByteArray::from(slot.header.thumbnail.as_slice()).to_variant(),
    game_version,
    path = &*slot.path.to_string_lossy(),
    size = slot.bytes,
    condition = snake_case(slot.condition),
    problem,
    backup_loads,
);

fn read_milliseconds(seconds: &Variant) -> Result<i64> {
    match f64::read(seconds)? * 1000.0 {
        milliseconds if milliseconds.abs() < i64::MAX as f64 => Ok(milliseconds.round() as i64),
        _ => Err(invalid(format_args!("{seconds} is not a time"))),
    }
}

fn write_fields(fields: &Fields) -> VarDictionary {
    let mut written = VarDictionary::new();
    for (name, value) in fields {
        let value = match value {
            Value::Text(text) => for_display(text).to_variant(),
            other => other.write().unwrap_or_default(),
        };
        written.set(&for_display(name), &value);
    }
    written
}

fn read_thumbnail(given: &Variant) -> Result<PackedByteArray> {
    if given.get_type() == VariantType::PACKED_BYTE_ARRAY {
        let bytes: PackedByteArray = given.to();
        let is_image = bytes.is_empty() || IMAGE_FORMATS.iter().any(|(start, _)| bytes.as_slice().starts_with(start));
        return if is_image { Ok(bytes) } else { Err(invalid("the bytes are not a PNG, JPEG or WebP file")) };
    }
    let image = given.try_to::<Gd<Object>>().ok().filter(|object| object.is_class("Image"));
    let mut image = image.ok_or_else(|| mismatch("an Image or a PackedByteArray", given))?;
    if image.call("is_empty", &[]).to() {
        return Err(invalid("the image is empty"));
    }
    let png: PackedByteArray = image.call("save_png_to_buffer", &[]).to();
    if png.is_empty() { Err(invalid("Godot cannot write the image as a PNG")) } else { Ok(png) }
}

fn decode_image(bytes: &[u8]) -> Option<Variant> {
    let (_, load) = IMAGE_FORMATS.iter().find(|(start, _)| bytes.starts_with(start))?;
    let image = ClassDb::singleton().instantiate("Image");
    (image.call(*load, &[PackedByteArray::from(bytes).to_variant()]).to::<Code>() == Code::OK).then_some(image)
}
