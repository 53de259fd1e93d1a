//! A puzzle as JSON that the reader takes back.

use serde_json::{Value, json};

use crate::{Code, Puzzle};

impl Puzzle {
    /// The puzzle as one line of JSON, with the keys that [`Reader`](super::Reader) reads.
    pub fn to_json(&self) -> String {
        let lock = self.lock();
        let texts = |codes: &mut dyn Iterator<Item = Code>| {
            codes.map(|code| lock.format(code).to_string()).collect::<Value>()
        };
        let one_or_each = |each: Vec<Value>| {
            if each.iter().all(|one| *one == each[0]) { each[0].clone() } else { each.into() }
        };
        let rules = lock.own_moves().map(|(name, turn, reversible)| json!({"name": name, "turn": turn, "reversible": reversible}));
        let fields = [
            ("name", self.get_name().into()),
            ("wheels", lock.wheels().len().into()),
            ("labels", one_or_each(lock.wheels().map(|wheel| wheel.labels().into()).collect())),
            ("wrap", one_or_each(lock.wheels().map(|wheel| wheel.wraps().into()).collect())),
            ("moves", if lock.has_default_moves() { Value::Null } else { rules.collect() }),
            ("start", lock.format(self.get_start()).to_string().into()),
            ("goals", texts(&mut self.get_goals())),
            ("deadends", texts(&mut self.get_deadends())),
        ];
        let fields: Vec<String> = fields
            .iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| format!("\"{key}\":{value}"))
            .collect();
        format!("{{{}}}", fields.join(","))
    }
}
