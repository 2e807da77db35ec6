//! The manual's JSON Schema, made from the types. `UPDATE_SCHEMA=1 cargo test schema` writes it.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::json::{Extras, Turn};
use super::snapshot::Snapshot;
use super::{Command, Envelope, PuzzleState, Reply};
use crate::model::Event;
use crate::options::Difficulty;

/// The fields of `T`, open to others beside them.
fn fields<T: JsonSchema>(generator: &mut SchemaGenerator) -> Value {
    T::json_schema(generator).to_value()
}

fn variants<T: JsonSchema>(generator: &mut SchemaGenerator) -> Vec<Value> {
    fields::<T>(generator)["oneOf"].as_array().unwrap().clone()
}

fn events(generator: &mut SchemaGenerator) -> Value {
    let mut events = [variants::<Event>(generator), variants::<Reply>(generator)].concat();
    let turn = generator.subschema_for::<Turn>();
    for event in &mut events {
        event["allOf"] = match event["properties"]["event"]["const"].as_str().unwrap() {
            "snapshot" => json!([generator.subschema_for::<Snapshot>(), turn]),
            "round_started" | "mark_placed" | "move_undone" | "decided" | "decision_undone" => {
                json!([turn])
            }
            "puzzle" => json!([generator.subschema_for::<PuzzleState>()]),
            _ => continue,
        };
    }
    let stamp = json!({"at": {"type": "string"}, "game": {"type": "integer"}, "copy": true});
    json!({
        "properties": {"seq": {"type": "integer", "minimum": 0}},
        "required": ["seq"],
        "allOf": [fields::<Extras<'_>>(generator), {"description": "In a record.", "properties": stamp}],
        "oneOf": events,
    })
}

/// Moves each command's name into the field `command`, as `Command::to_fields` does.
fn commands(generator: &mut SchemaGenerator) -> Value {
    let all = [variants::<Command>(generator), variants::<Difficulty>(generator)].concat();
    let tagged = all.into_iter().filter_map(|variant| {
        let name = variant.get("const").unwrap_or(&variant["required"][0]);
        let mut command = json!({"description": variant["description"]});
        command["properties"] = json!({"command": {"const": name}});
        if let Some(fields) = variant["properties"].get(name.as_str()?) {
            command["allOf"] = json!([fields]);
        }
        (name != "difficulty").then_some(command)
    });
    let tagged: Vec<Value> = tagged.collect();
    json!({"required": ["command"], "allOf": [fields::<Envelope>(generator)], "oneOf": tagged})
}

#[test]
fn the_manual_has_the_schema() {
    let [mut written, mut read] =
        [SchemaSettings::default().for_serialize(), SchemaSettings::default()]
            .map(SchemaSettings::into_generator);
    let (event, command) = (events(&mut written), commands(&mut read));
    let mut definitions: Map<_, _> = read.take_definitions(true);
    definitions.extend(written.take_definitions(true));
    // The envelope's fields stand beside the options.
    definitions["Options"].as_object_mut().unwrap().shift_remove("additionalProperties");
    definitions.extend([("event".into(), event), ("command".into(), command)]);
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A line of the tictactoe protocol",
        "description": "An event or a command. Later releases add kinds and fields, so ignore those that you do not know.",
        "oneOf": [{"$ref": "#/$defs/event"}, {"$ref": "#/$defs/command"}],
        "$defs": definitions,
    });
    let (path, text) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/docs/schema.json"), format!("{schema:#}\n"));
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == text,
        "run UPDATE_SCHEMA=1 cargo test schema"
    );
}
