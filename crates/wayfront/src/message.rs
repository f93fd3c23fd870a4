//! User-facing text as data: a catalog ID with named arguments.
//!
//! `wayfront-report` holds the catalogs and formats a [`Message`] in the user's language.

#![allow(missing_docs, reason = "the module is hidden")]

/// Builds a [`Message`] from a catalog ID and arguments, each `name` or `name = value`.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::message::Message::new($id)$(.with(
            stringify!($name),
            $crate::message::ToArgument::to_argument(&$crate::message!(@value $name $($value)?)),
        ))*
    };
}

/// As [`message!`], with an English format string after the ID. This crate reads no catalog, and
/// its errors must display without one.
macro_rules! error_message {
    ($id:literal, $english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        $($(let $name = &$value;)?)*
        $crate::message!($id $(, $name)*).with_english(format!($english $(, $name = $name)*))
    }};
}
pub(crate) use error_message;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    pub id: &'static str,
    pub arguments: Vec<(&'static str, Argument)>,
    /// The text to use where a catalog lacks `id`: that of this crate's errors in English, and
    /// external text in any language.
    pub english: Option<Box<str>>,
}

impl Message {
    pub const fn new(id: &'static str) -> Self {
        Self { id, arguments: Vec::new(), english: None }
    }

    /// Wraps text that Wayfront did not write, such as an error of the system or of a parser.
    pub fn from_external(text: impl ToString) -> Self {
        Self::new("").with_english(text.to_string())
    }

    #[must_use]
    pub fn with(mut self, name: &'static str, argument: Argument) -> Self {
        self.arguments.push((name, argument));
        self
    }

    pub(crate) fn with_english(self, english: String) -> Self {
        Self { english: Some(english.into()), ..self }
    }

    pub(crate) fn to_english(&self) -> String {
        self.english.as_deref().unwrap_or(self.id).into()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Argument {
    /// Untrusted text. Control characters are escaped when it is formatted.
    Text(String),
    /// Text that is already safe to print, and may hold line breaks or terminal styles.
    Formatted(String),
    /// It can select a plural form.
    Integer(i128),
    Message(Message),
    /// Items to separate by commas.
    List(Vec<Self>),
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

macro_rules! impl_to_argument {
    ($($kind:ty),+ => |$value:ident| $argument:expr) => {$(
        impl ToArgument for $kind {
            fn to_argument(&self) -> Argument {
                let $value = self;
                $argument
            }
        }
    )+};
}

impl_to_argument!(u8, u16, u32, u64, usize, i32, i64, isize => |value| {
    Argument::Integer(*value as i128)
});
impl_to_argument!(str, String, std::borrow::Cow<'_, str>, char, bool, f64, u128 => |value| {
    Argument::Text(value.to_string())
});
impl_to_argument!(Message => |message| Argument::Message(message.clone()));
impl_to_argument!(Argument => |argument| argument.clone());

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        T::to_argument(self)
    }
}

impl<T: ToArgument> ToArgument for [T] {
    fn to_argument(&self) -> Argument {
        Argument::List(self.iter().map(T::to_argument).collect())
    }
}

impl<T: ToArgument> ToArgument for Vec<T> {
    fn to_argument(&self) -> Argument {
        self.as_slice().to_argument()
    }
}
