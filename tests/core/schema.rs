//! Keeps `schema/definitions.schema.json` in step with the reader, by asking the reader about each part of it.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use tally::{ConsumptionSettings, Result};

use crate::support::{Game, repository};

fn schema() -> Json {
    serde_json::from_slice(&std::fs::read(repository("schema/definitions.schema.json")).unwrap()).unwrap()
}

fn properties(schema: &Json) -> impl Iterator<Item = (&String, &Json)> {
    schema["properties"].as_object().into_iter().flatten()
}

/// A value with every field, made of the schema's own examples.
fn example(schema: &Json) -> Json {
    match (schema.get("properties"), schema.get("items")) {
        (Some(_), _) => properties(schema).map(|(name, field)| (name.clone(), example(field))).collect(),
        (_, Some(item)) => json!([example(item)]),
        _ => schema["examples"][0].clone(),
    }
}

/// Each part of the schema, with the JSON pointer of its place in the example.
fn parts(schema: &Json, at: String) -> Vec<(String, Json)> {
    let fields = properties(schema).flat_map(|(name, field)| parts(field, format!("{at}/{name}")));
    let item = schema.get("items").into_iter().flat_map(|item| parts(item, format!("{at}/0")));
    fields.chain(item).chain([(at.clone(), schema.clone())]).collect()
}

/// Reads the example after `edit` has changed the value at `at`.
fn read_with(at: &str, edit: impl FnOnce(&mut Json)) -> Result<()> {
    let mut document = example(&schema());
    // A flag's kind and default must agree, so each is tried without the other.
    for (field, other) in [("kind", "default"), ("default", "kind")] {
        if at == format!("/flags/0/{field}") {
            document["flags"][0][other] = Json::Null;
        }
    }
    edit(document.pointer_mut(at).unwrap());
    // An effect with no period may have nothing to add.
    if document.pointer("/effects/0/add").is_some() && document["effects"][0]["every"].is_null() {
        document["effects"][0]["add"].take();
    }
    Game::new("{'quantities':[{'id':'gold'}],'attributes':[{'id':'maxHealth'},{'id':'speed'}]}")
        .define_all(document.to_string().as_bytes())
}

#[test]
fn every_field_has_a_description_and_an_example_that_the_reader_takes() {
    read_with("", |_| {}).unwrap();
    for (at, part) in parts(&schema(), String::new()) {
        assert!(at.ends_with("/0") || part["description"].is_string(), "{at}");
        assert!(!example(&part).is_null(), "{at}");
        for value in ["examples", "enum"].into_iter().flat_map(|list| part[list].as_array().into_iter().flatten()) {
            read_with(&at, |place| *place = value.clone()).unwrap();
        }
    }
}

#[test]
fn each_object_has_the_fields_that_the_reader_knows_and_requires() {
    for (at, part) in parts(&schema(), String::new()).into_iter().filter(|(_, part)| part.get("properties").is_some()) {
        assert_eq!(part["additionalProperties"], false, "{at}");
        // The reader's message quotes the unknown field and then all that it knows. For a bound it gives an example.
        let message = read_with(&at, |place| place["?"] = json!(1)).unwrap_err().to_string();
        let known: BTreeSet<_> = message.split('`').skip(3).step_by(2).collect();
        let listed: BTreeSet<_> = properties(&part).map(|(name, _)| name.as_str()).collect();
        assert!(known == listed || message.contains("bound") && listed == ["attribute"].into(), "{at}: {message}");
        for name in listed {
            let is_required = part["required"].as_array().is_some_and(|required| required.contains(&json!(name)));
            let without = read_with(&at, |place| _ = place.as_object_mut().unwrap().remove(name));
            assert_eq!(without.is_err(), is_required, "{at}/{name}");
        }
    }
}

#[test]
fn the_reader_takes_the_types_that_the_schema_lists_and_no_others() {
    let mut faults = Vec::new();
    for (at, part) in parts(&schema(), String::new()).into_iter().filter(|(_, part)| part.get("type").is_some()) {
        let allows =
            |kind: &str| part["type"] == kind || part["type"].as_array().is_some_and(|all| all.contains(&json!(kind)));
        let is_free_text = allows("string") && part.get("pattern").is_none() && part.get("enum").is_none();
        let near_example = part["examples"][0].as_f64().unwrap_or(0.0) + 0.25;
        for (value, is_allowed) in [
            (json!(null), allows("null")),
            (json!(true), allows("boolean")),
            (json!(part["examples"][0].as_str().filter(|_| is_free_text).unwrap_or("text")), is_free_text),
            (json!(near_example), allows("number")),
            (json!([]), allows("array")),
            (json!({}), allows("object") && part.get("required").is_none()),
        ] {
            if read_with(&at, |place| *place = value.clone()).is_ok() != is_allowed {
                faults.push(format!("{at} = {value}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_schemas_defaults_are_the_readers() {
    let settings = &schema()["properties"]["consumption"];
    let stated: Json = properties(settings).map(|(name, field)| (name.clone(), field["default"].clone())).collect();
    let game = Game::new(&json!({"consumption": example(settings)}).to_string());
    game.define(&json!({"consumption": stated}).to_string());
    assert_eq!(game.consumption().settings(), Ok(ConsumptionSettings::default()));
}
