//! The steps for loads, sections, kept-aside entries and slots.

use serde_json::{Value as Json, json};
use tally::{
    KeptEntry, LoadMode, LoadOptions, LoadReport, Payload, Result, SaveSlots, SectionRequest, SlotHeader, World,
};

use super::{Player, field, flag_json, report, store, text, word};

impl Player {
    pub(super) fn load(&self, step: &Json) -> Result<LoadReport> {
        let save = match step["from"].as_str().map(|name| self.notes.lock().results[name].clone()) {
            Some(Json::String(text)) => text.into_bytes(),
            Some(compact) => serde_json::from_value(compact).unwrap(),
            None => text(step).into_bytes(),
        };
        self.world.load(store(step), &save, options(step))
    }

    pub(super) fn section(&self, verb: &str, step: &Json) -> Result<Json> {
        let (sections, id) = (self.world.sections(), field(step, "id"));
        let hold = || _ = self.notes.lock().owners.insert(id.into(), field(step, "value").into());
        Ok(match (verb, payload(&step["value"])) {
            ("set", Some(payload)) => sections.set(id, payload)?.into(),
            ("set", None) => sections.remove(id)?.into(),
            ("get", _) => payload_json(sections.get(id)?.as_ref()),
            ("names", _) => sections.all()?.iter().map(|(name, _)| name.as_str()).collect(),
            ("own", _) => {
                // A second owner is refused, and must not disturb the first.
                (!sections.is_owned(id)?).then(hold);
                let (player, holder, step) = (self.clone(), (step["known"] == true).into(), step.clone());
                sections.own_as(id, holder, move |request| player.answer(&step, request))?.into()
            }
            ("hold", _) => {
                hold();
                Json::Null
            }
            ("held", _) => self.notes.lock().owners[id].clone().into(),
            ("disown", _) => sections.disown(id)?.into(),
            _ => panic!("unknown step {step}"),
        })
    }

    fn answer(&self, step: &Json, request: SectionRequest) -> std::result::Result<(), String> {
        let id = field(step, "id");
        match request {
            SectionRequest::Capture => {
                let held = self.notes.lock().owners[id].clone();
                self.world.sections().set(id, held.as_str()).map_err(|error| error.to_string())
            }
            SectionRequest::Check(_) => Ok(()),
            SectionRequest::Restore(payload) => match str::from_utf8(payload.map_or(b"", Payload::as_bytes)).unwrap() {
                text if step["refuses"] == text => Err("the script says so".into()),
                text => {
                    self.notes.lock().owners.insert(id.into(), text.into());
                    Ok(())
                }
            },
        }
    }

    pub(super) fn slot(&self, verb: &str, step: &Json) -> Result<Json> {
        let slots = SaveSlots::new(self.notes.lock().folder.get_or_insert_with(|| tempfile::tempdir().unwrap()));
        let (name, header) =
            (field(step, "name"), SlotHeader { title: field(step, "title").into(), ..Default::default() });
        Ok(match (verb, step["rotation"].as_u64()) {
            ("save", None) => slots.save(self.world, name, header).map(|()| name)?.into(),
            ("save", Some(rotation)) => slots.autosave(self.world, name, rotation as u32, header)?.into(),
            ("load", _) => report(&slots.load(self.world, name, options(step))?),
            ("list", _) => {
                let mut all = slots.list()?;
                all.sort_by_key(|slot| slot.name.clone());
                all.iter().map(|slot| json!([slot.name, slot.header.title, slot.game_version])).collect()
            }
            ("copy", _) => slots.copy(name, field(step, "to"))?.into(),
            ("delete", _) => slots.delete(name)?.into(),
            _ => panic!("unknown step {step}"),
        })
    }
}

pub fn kept(world: World, verb: &str, step: &Json) -> Result<Json> {
    let entries = match verb {
        "list" => world.kept_aside(store(step), step["id"].as_str())?,
        "take" => world.take_kept_aside(store(step), step["id"].as_str())?,
        _ => panic!("unknown step {step}"),
    };
    let row = |KeptEntry { store, reason, entity, id, value, payload }| {
        let content = if payload.is_some() { payload_json(payload.as_ref()) } else { flag_json(&value) };
        json!([word(store), word(reason), *entity, *id, content])
    };
    Ok(entries.into_iter().map(row).collect())
}

fn options(step: &Json) -> LoadOptions {
    let mode = if step["merge"] == true { LoadMode::Merge } else { LoadMode::Replace };
    LoadOptions { mode, later_game: step["later"] == true, backup: step["backup"] == true }
}

fn payload(json: &Json) -> Option<Payload> {
    Some(match json[0].as_str()? {
        "text" => json[1].as_str().unwrap().into(),
        _ => serde_json::from_value::<Vec<u8>>(json[1].clone()).unwrap().as_slice().into(),
    })
}

fn payload_json(payload: Option<&Payload>) -> Json {
    match payload {
        None => Json::Null,
        Some(Payload::Text(text)) => json!(["text", **text]),
        Some(bytes) => json!(["bytes", bytes.as_bytes()]),
    }
}
