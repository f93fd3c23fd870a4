//! The value tree that rules are read from. A TOML file and a Python dict are both converted to it.
#![expect(missing_docs, reason = "the module is hidden")]

use wayfront::message;
use wayfront::message::Message;

/// Valid rules nest less deeply than this, so a front end need not convert deeper values.
pub const MAX_DEPTH: usize = 8;

/// A value, and an ID that its front end maps back to a source location.
pub struct Node {
    pub id: usize,
    pub value: Value,
}

pub enum Value {
    Bool(bool),
    Integer(i128),
    Float(f64),
    String(String),
    List(Vec<Node>),
    /// In source order, with unique keys.
    Table(Vec<(String, Node)>),
    /// A type that no key accepts, such as a date.
    Other,
}

/// An error at the node `id`.
pub struct TreeError {
    pub id: usize,
    pub cause: Cause,
    /// A fix that is independent of the syntax.
    pub suggestion: Option<Message>,
    /// A fix in TOML's syntax.
    pub(super) help: Option<Message>,
}

/// The `kind_id` of a table. Python reports it as a dict instead.
pub const TABLE: &str = "rules-kind-table";

pub enum Cause {
    /// The value is invalid for `key`. `kind_id` is the catalog ID of a description of the valid
    /// values. Each front end appends the actual value.
    Expected { kind_id: &'static str, key: String },
    /// A key or a list item names an undeclared budget.
    UnknownBudget { name: String },
    /// Any other error that is located at the key.
    Key(Message),
    /// Any other error that is located at the value.
    Value(Message),
}

impl TreeError {
    pub(super) fn suggest(mut self: Box<Self>, suggestion: Message) -> Box<Self> {
        self.suggestion = Some(suggestion);
        self
    }

    pub(super) fn help(mut self: Box<Self>, help: Message) -> Box<Self> {
        self.help = Some(help);
        self
    }
}

pub(super) type Result<T> = std::result::Result<T, Box<TreeError>>;

/// An example of a valid value, for the help of an error.
#[derive(Clone, Copy)]
pub(super) enum Example {
    /// TOML text.
    Value(&'static str),
    /// A table header and one line of its body.
    Section { header: &'static str, line: &'static str },
    /// The catalog ID of an example that includes prose.
    Message(&'static str),
}

impl Example {
    fn to_help(self) -> Message {
        match self {
            Self::Value(example) => message!("rules-example-help", example),
            Self::Section { header, line } => message!("rules-section-example-help", header, line),
            Self::Message(id) => message!("rules-example-help", example = Message::new(id)),
        }
    }
}

/// A key and its value. A list item has the key of its list.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub key: &'a str,
    pub node: &'a Node,
}

impl<'a> Entry<'a> {
    #[cold]
    pub fn error(self, cause: Cause) -> Box<TreeError> {
        Box::new(TreeError { id: self.node.id, cause, suggestion: None, help: None })
    }

    #[cold]
    pub fn make_type_error(self, kind_id: &'static str, example: Example) -> Box<TreeError> {
        self.error(Cause::Expected { kind_id, key: self.key.to_owned() }).help(example.to_help())
    }

    pub fn parse_table(self, example: Example) -> Result<Vec<Self>> {
        match &self.node.value {
            Value::Table(entries) => {
                Ok(entries.iter().map(|(key, node)| Self { key, node }).collect())
            }
            _ => Err(self.make_type_error(TABLE, example)),
        }
    }

    pub fn parse_list<T>(
        self,
        example: Example,
        parse_item: impl Fn(Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        match &self.node.value {
            Value::List(items) => {
                items.iter().map(|node| parse_item(Self { node, ..self })).collect()
            }
            _ => Err(self.make_type_error("rules-kind-list", example)),
        }
    }

    pub fn as_str(self) -> Option<&'a str> {
        if let Value::String(text) = &self.node.value { Some(text) } else { None }
    }

    pub fn to_integer<T: TryFrom<i128>>(self) -> Option<T> {
        if let Value::Integer(integer) = self.node.value { integer.try_into().ok() } else { None }
    }

    pub fn parse_amount(self) -> Result<u64> {
        self.to_integer()
            .ok_or_else(|| self.make_type_error("rules-kind-amount", Example::Value("3")))
    }

    pub fn parse_flag(self) -> Result<bool> {
        match self.node.value {
            Value::Bool(value) => Ok(value),
            _ => Err(self.make_type_error("rules-kind-flag", Example::Value("true"))),
        }
    }

    pub fn parse_cost(self) -> Result<f64> {
        match self.node.value {
            Value::Integer(value @ 0..) => Ok(value as f64),
            // `abs` converts -0 to 0.
            Value::Float(value @ 0.0..=f64::MAX) => Ok(value.abs()),
            _ => {
                Err(self.make_type_error("rules-kind-cost", Example::Message("rules-example-cost")))
            }
        }
    }
}
