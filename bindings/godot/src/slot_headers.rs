//! The dictionaries that describe a slot, and their thumbnails.
//!
//! `Image` is called by name, since it is not among the classes that the `godot` crate binds here.

use godot::classes::ClassDb;
use godot::global::Error as Code;
use godot::obj::Singleton;
use godot::prelude::*;
use smol_str::SmolStr;
use tally::{Result, SlotCondition, SlotHeader, SlotInfo, Value};

use crate::options::{Options, within};
use crate::outcome::invalid;
use crate::text::for_display;
use crate::values::{mismatch, read_float, read_text, read_value, write_value};

/// How a file starts, and the method of `Image` that reads it. Another engine's game may have chosen any of these.
const IMAGE_FORMATS: [(&[u8], &str); 3] = [
    (b"\x89PNG", "load_png_from_buffer"),
    (b"\xff\xd8\xff", "load_jpg_from_buffer"),
    (b"RIFF", "load_webp_from_buffer"),
];

pub fn read_header(given: &AnyDictionary) -> Result<SlotHeader> {
    let options = Options::new(given, &["title", "thumbnail", "fields", "saved_at"])?;
    Ok(SlotHeader {
        title: options.text("title")?.into(),
        saved_at: options.get("saved_at", read_milliseconds)?.unwrap_or_default(),
        fields: options.get("fields", read_fields)?.unwrap_or_default(),
        thumbnail: options.get("thumbnail", read_thumbnail)?.unwrap_or_default().to_vec(),
    })
}

/// It cannot fail, so that one odd slot does not hide the others from a menu.
pub fn write_slot(slot: &SlotInfo) -> VarDictionary {
    let condition = match slot.condition {
        SlotCondition::Sound => "sound",
        SlotCondition::Damaged => "damaged",
        SlotCondition::Newer => "newer",
    };
    let thumbnail = PackedByteArray::from(slot.header.thumbnail.as_slice());
    vdict! {
        "name" => &for_display(&slot.name),
        "title" => &for_display(&slot.header.title),
        "saved_at" => slot.header.saved_at.div_euclid(1000),
        "fields" => &write_fields(&slot.header.fields),
        "thumbnail" => &decode_image(&thumbnail).unwrap_or_default(),
        "thumbnail_bytes" => &thumbnail,
        "game_version" => slot.game_version,
        "path" => &for_display(&slot.path.to_string_lossy()),
        "size" => slot.bytes.cast_signed(),
        "condition" => condition,
        "problem" => &for_display(&slot.problem),
        "backup_loads" => slot.backup_loads,
    }
}

fn read_milliseconds(seconds: &Variant) -> Result<i64> {
    match read_float(seconds)? * 1000.0 {
        milliseconds if milliseconds.abs() < i64::MAX as f64 => Ok(milliseconds.round() as i64),
        _ => Err(invalid(format_args!("{seconds} is not a time"))),
    }
}

fn read_fields(given: &Variant) -> Result<Vec<(SmolStr, Value)>> {
    let fields: AnyDictionary = given.try_to().map_err(|_| mismatch("a dictionary", given))?;
    let read = |(name, value)| {
        let name = read_text(&name)?;
        let value = read_value(&value).map_err(|error| within(format_args!("'{name}'"), &error))?;
        Ok((name, value))
    };
    fields.iter_shared().map(read).collect()
}

fn write_fields(fields: &[(SmolStr, Value)]) -> VarDictionary {
    let mut written = VarDictionary::new();
    for (name, value) in fields {
        let value = match value {
            Value::Text(text) => for_display(text).to_variant(),
            other => write_value(other).unwrap_or_default(),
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

fn decode_image(bytes: &PackedByteArray) -> Option<Variant> {
    let (_, load) = IMAGE_FORMATS.iter().find(|(start, _)| bytes.as_slice().starts_with(start))?;
    let image = ClassDb::singleton().instantiate("Image");
    (image.call(*load, &[bytes.to_variant()]).to::<Code>() == Code::OK).then_some(image)
}
