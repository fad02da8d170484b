//! The JSON Schemas of the OpenAPI document, in words and as examples.

use askama::filters::{Html, escape};
use serde_json::{Map, Value, json};

/// Markup made here, in which all of the document's own text has been escaped.
pub type Markup = askama::filters::Safe<String>;

/// A member of an object, or a parameter.
pub struct Field {
    pub name: String,
    pub kind: Markup,
    pub required: bool,
    pub description: Markup,
}

/// The document's named schemas.
#[derive(Clone, Copy)]
pub struct Schemas<'a>(pub &'a Value);

pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

pub fn word(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn escaped(text: &str) -> String {
    escape(text, Html).map(|text| text.to_string()).unwrap_or_default()
}

/// The only Markdown that the descriptions use is `code`.
pub fn prose(text: &str) -> Markup {
    let part = |(index, part)| if index % 2 == 1 { format!("<code>{}</code>", escaped(part)) } else { escaped(part) };
    askama::filters::Safe(text.split('`').enumerate().map(part).collect())
}

fn name_of(schema: &Value) -> Option<&str> {
    word(&schema["$ref"]).strip_prefix("#/components/schemas/")
}

fn alternatives(schema: &Value) -> impl Iterator<Item = &Value> {
    items(&schema["oneOf"]).chain(items(&schema["anyOf"]))
}

/// `type` is one word or a list of them.
fn types(schema: &Value) -> impl Iterator<Item = &str> {
    schema["type"].as_str().into_iter().chain(items(&schema["type"]).map(word))
}

impl<'a> Schemas<'a> {
    pub fn resolve(self, schema: &'a Value) -> &'a Value {
        name_of(schema).map_or(schema, |name| &self.0[name])
    }

    /// "array of Entry", "integer, 1 to 100", "people | bots", with named objects as links.
    pub fn kind(self, schema: &'a Value) -> String {
        if let Some(name) = name_of(schema) {
            let is_short = (1..=4).contains(&items(&self.0[name]["enum"]).count());
            return if is_short {
                self.kind(&self.0[name])
            } else {
                format!(r##"<a href="#type-{0}">{0}</a>"##, escaped(name))
            };
        }
        let values = items(&schema["enum"]).map(|value| format!("<code>{}</code>", escaped(word(value))));
        let values: Vec<_> = values.collect();
        if !values.is_empty() {
            return values.join(" | ");
        }
        let describe = |kind| match (kind, word(&schema["format"])) {
            ("array", _) if schema["items"].is_object() => format!("array of {}", self.kind(&schema["items"])),
            ("string", format @ ("date" | "date-time" | "uuid")) => format.to_owned(),
            ("integer", _) if schema["maximum"].is_number() && schema["minimum"].is_number() => {
                format!("integer from {} to {}", schema["minimum"], schema["maximum"])
            }
            _ => escaped(kind),
        };
        let kinds: Vec<_> = types(schema).map(describe).chain(alternatives(schema).map(|one| self.kind(one))).collect();
        let default = schema.get("default").map(|value| format!(" ({} unless given)", escaped(&value.to_string())));
        if kinds.is_empty() { "object".into() } else { kinds.join(" or ") + &default.unwrap_or_default() }
    }

    pub fn field(self, name: &str, schema: &'a Value, required: bool, description: &Value) -> Field {
        let inner = alternatives(schema).find_map(|one| one["description"].as_str());
        Field {
            name: name.to_owned(),
            kind: askama::filters::Safe(self.kind(schema)),
            required,
            description: prose(description.as_str().or(inner).unwrap_or_default()),
        }
    }

    /// Each property with whether it is required, those of all the parts of an `allOf` together.
    fn properties(self, schema: &'a Value) -> Vec<(&'a str, &'a Value, bool)> {
        let schema = self.resolve(schema);
        let required: Vec<_> = items(&schema["required"]).map(word).collect();
        // The document sorts properties by name, but lists the required ones in the order that they are written.
        let mut own: Vec<_> = members(&schema["properties"]).collect();
        own.sort_by_key(|(name, _)| required.iter().position(|other| other == name).unwrap_or(usize::MAX));
        let own = own.into_iter().map(|(name, value)| (name.as_str(), value, required.contains(&name.as_str())));
        items(&schema["allOf"]).flat_map(|part| self.properties(part)).chain(own).collect()
    }

    pub fn fields(self, schema: &'a Value) -> Vec<Field> {
        let field =
            |(name, value, required): (_, &'a Value, _)| self.field(name, value, required, &value["description"]);
        self.properties(schema).into_iter().map(field).collect()
    }

    /// The schema's own example, or else the least that it allows, with `name` as the text.
    pub fn example(self, name: &str, schema: &'a Value) -> Value {
        let given =
            |schema: &'a Value| schema.pointer("/examples/0").or(schema.get("example")).or(schema.pointer("/enum/0"));
        if let Some(example) = given(schema).or(given(self.resolve(schema))) {
            return example.clone();
        }
        let schema = self.resolve(schema);
        if let Some(first) = alternatives(schema).next() {
            return self.example(name, first);
        }
        match types(schema).next() {
            Some("string") => json!(name.to_uppercase()),
            Some("integer" | "number") => schema.get("minimum").cloned().unwrap_or(json!(0)),
            Some("boolean") => json!(false),
            Some("array") => json!([self.example(name, &schema["items"])]),
            _ => {
                let required = self.properties(schema).into_iter().filter(|&(.., required)| required);
                Value::Object(Map::from_iter(required.map(|(name, value, _)| (name.into(), self.example(name, value)))))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descriptions_keep_their_code_and_no_other_markup() {
        assert_eq!(prose("a `b<c` <d>").0, "a <code>b&#60;c</code> &#60;d&#62;");
    }

    #[test]
    fn kinds_are_put_in_words() {
        let named = json!({"Entry": {"type": "object"}, "Counts": {"type": "string", "enum": ["first", "best"]}});
        for (schema, words) in [
            (json!({"type": ["string", "null"], "format": "date"}), "date or null"),
            (
                json!({"type": "integer", "minimum": 1, "maximum": 9, "default": 5}),
                "integer from 1 to 9 (5 unless given)",
            ),
            (json!({"$ref": "#/components/schemas/Counts"}), "<code>first</code> | <code>best</code>"),
            (
                json!({"type": "array", "items": {"$ref": "#/components/schemas/Entry"}}),
                r##"array of <a href="#type-Entry">Entry</a>"##,
            ),
        ] {
            assert_eq!(Schemas(&named).kind(&schema), words);
        }
    }
}
