//! A function's options, which come as one JSON object.

use lockbase::Limits;
use serde_json::{Map, Value};

use crate::boundary::{Outcome, Status};

pub struct Options {
    /// Those that are not taken yet.
    given: Map<String, Value>,
    /// The names that have been asked for.
    known: Vec<&'static str>,
}

impl Options {
    pub fn read(json: &str) -> Outcome<Self> {
        let given = serde_json::from_str(json).map_err(|error| {
            Status::Invalid.because(format!("the options must be a JSON object: {error}"))
        })?;
        Ok(Self { given, known: Vec::new() })
    }

    /// An option's value, if it is given and not null. `read` gives `None` unless it is `what`.
    pub fn take<T>(
        &mut self,
        name: &'static str,
        what: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Outcome<Option<T>> {
        self.known.push(name);
        let Some(value) = self.given.remove(name).filter(|value| !value.is_null()) else {
            return Ok(None);
        };
        let refuse = || Status::Invalid.because(format!("{name} must be {what}, and not {value}"));
        read(&value).map(Some).ok_or_else(refuse)
    }

    pub fn whole<T: TryFrom<u64>>(&mut self, name: &'static str) -> Outcome<Option<T>> {
        let what = format!("a whole number of 0 or more, under 2^{}", 8 * size_of::<T>());
        self.take(name, &what, |value| value.as_u64()?.try_into().ok())
    }

    pub fn positive<T: TryFrom<u64>>(&mut self, name: &'static str) -> Outcome<Option<T>> {
        let read = |value: &Value| value.as_u64().filter(|&number| number > 0)?.try_into().ok();
        self.take(name, "a whole number of 1 or more", read)
    }

    pub fn is_on(&mut self, name: &'static str) -> Outcome<bool> {
        Ok(self.take(name, "true or false", Value::as_bool)?.unwrap_or(false))
    }

    pub fn limits(&mut self) -> Outcome<Limits> {
        Ok(match self.whole("maxMemory")? {
            Some(bytes) => Limits::new().max_memory(bytes),
            None => Limits::new(),
        })
    }

    /// Refuses an option that nobody took.
    pub fn finish(self) -> Outcome {
        let Some(name) = self.given.keys().next() else { return Ok(()) };
        let known = self.known.join(", ");
        Err(Status::Invalid.because(format!("unknown option {name:?}; the options are {known}")))
    }
}
