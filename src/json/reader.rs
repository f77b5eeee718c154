//! Reads one line of JSON into any type that serde can read, in one pass and with no tree between.
//!
//! `serde_json` would round each float twice, take an array for any struct and an id only as a
//! number, and could not say at which key it stopped.

use std::borrow::Cow;

use serde::de::value::StrDeserializer;
use serde::de::{
    self, DeserializeSeed, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

use super::misread::{Misread, excerpt};
use super::scan::{Read, Scanner};
use super::{MAX_DEPTH, MAX_ITEMS};

/// Where a format departs from the plainest JSON. Types go by the names that serde gives them.
pub(crate) struct Spelling {
    /// The structs that may be spelt as arrays.
    pub(crate) vectors: &'static [&'static str],
    /// The enums that are spelt as a string, and not as an object with one key.
    pub(crate) words: &'static [&'static str],
    /// The `u64` keys that count something. Any other may be spelt as a string.
    pub(crate) counts: &'static [&'static str],
}

/// Reads a line that holds one value and nothing else.
pub(crate) fn read<'a, T: Deserialize<'a>>(line: &'a str, spelling: &'static Spelling) -> Read<T> {
    let mut reader = Reader { scanner: Scanner::new(line), spelling, depth: 0, key: "".into() };
    let value = T::deserialize(&mut reader)?;
    match reader.scanner.peek() {
        None => Ok(value),
        Some(_) => Err(reader.scanner.expected("the end of the line, which holds one operation")),
    }
}

/// The first key of the object on a line.
pub(crate) fn first_key(line: &str) -> Read<Cow<'_, str>> {
    let mut scanner = Scanner::new(line);
    if !scanner.eat(b'{') {
        return Err(scanner.expected("one JSON object on each line"));
    }
    scanner.string("an operation's name in double quotes, on the same line")
}

/// The names that an enum's variants are read by.
pub(crate) fn variants<T: de::DeserializeOwned>() -> &'static [&'static str] {
    struct Probe<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Probe<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom(""))
        }

        fn deserialize_enum<V: Visitor<'de>>(
            self,
            _: &'static str,
            variants: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = variants;
            self.deserialize_any(visitor)
        }

        forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
        }
    }

    let mut names: &[&str] = &[];
    let _ = T::deserialize(Probe(&mut names));
    names
}

/// Spells `"a", "b" or "c"`.
fn one_of(words: &[&str]) -> String {
    let Some((last, others)) = words.split_last() else { return String::new() };
    format!("\"{}\" or \"{last}\"", others.join("\", \""))
}

struct Reader<'a> {
    scanner: Scanner<'a>,
    spelling: &'static Spelling,
    depth: usize,
    /// The key read last.
    key: Cow<'a, str>,
}

impl<'a> Reader<'a> {
    fn open(&mut self, mark: u8, wanted: &str) -> Read<()> {
        if !self.scanner.eat(mark) {
            return Err(self.scanner.expected(wanted));
        }
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Misread::limit(format_args!("nested too deep: the limit is {MAX_DEPTH}")));
        }
        Ok(())
    }

    /// Steps over the comma before a member, or else out of the list.
    fn has_next(&mut self, close: u8, is_first: bool) -> Read<bool> {
        if self.scanner.eat(close) {
            self.depth -= 1;
            Ok(false)
        } else if is_first || self.scanner.eat(b',') {
            Ok(true)
        } else {
            Err(self.scanner.expected(format_args!("`,` or `{}`", char::from(close))))
        }
    }

    fn next_key(&mut self, is_first: bool) -> Read<Option<Cow<'a, str>>> {
        if !self.has_next(b'}', is_first)? {
            return Ok(None);
        }
        let key = self.scanner.string("a key in double quotes")?;
        if !self.scanner.eat(b':') {
            return Err(self.scanner.expected("`:`").under(&key));
        }
        self.key.clone_from(&key);
        Ok(Some(key))
    }

    fn float(&mut self) -> Read<f32> {
        let text = self.scanner.number().ok_or_else(|| self.scanner.expected("a number"))?;
        let value = text.parse().ok().filter(|value: &f32| value.is_finite());
        value.ok_or_else(|| {
            Misread::new(format_args!("{} does not fit a 32-bit float", excerpt(text)))
        })
    }

    fn whole<T: TryFrom<i128>>(&mut self, range: &str) -> Read<T> {
        let text = self.scanner.number().ok_or_else(|| self.scanner.expected("a whole number"))?;
        let value = text.parse::<i128>().ok().and_then(|value| value.try_into().ok());
        value.ok_or_else(|| {
            let plain = if text.contains(['.', 'e', 'E']) { ", in digits alone" } else { "" };
            Misread::new(format_args!(
                "is {}, must be a whole number {range}{plain}",
                excerpt(text)
            ))
        })
    }

    fn id(&mut self) -> Read<u64> {
        const RANGE: &str = "from 0 to 18446744073709551615";
        if self.scanner.peek() != Some(b'"') || self.spelling.counts.contains(&&*self.key) {
            return self.whole(RANGE);
        }
        let text = self.scanner.string("")?;
        let (digits, radix) = match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
            Some(digits) => (digits, 16),
            None => (&*text, 10),
        };
        u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+')).ok_or_else(
            || {
                let text = excerpt(&text);
                Misread::new(format_args!(
                    "is \"{text}\", must be a number {RANGE}, in decimal or 0x…"
                ))
            },
        )
    }

    fn array<V: Visitor<'a>>(&mut self, length: Option<usize>, visitor: V) -> Read<V::Value> {
        self.open(b'[', "an array")?;
        let mut items = Items { reader: self, count: 0, closed: false };
        let value = visitor.visit_seq(&mut items);
        if value.is_err() && !items.closed {
            return value;
        }
        let taken = items.count;
        while items.has_next()? {
            items.item(std::marker::PhantomData::<IgnoredAny>)?;
        }
        match (items.count, length.unwrap_or(taken)) {
            (count, length) if count == length => value,
            (count, length) => {
                Err(Misread::new(format_args!("expected {length} items, found {count}")))
            }
        }
    }

    fn object<V: Visitor<'a>>(&mut self, wanted: &str, visitor: V) -> Read<V::Value> {
        self.open(b'{', wanted)?;
        visitor.visit_map(Members { reader: self, key: None })
    }
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Misread;

    /// Only rotations ask this, so a number is an `f32`.
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        match self.scanner.peek() {
            Some(b'{') => self.object("", visitor),
            Some(b'[') => self.array(None, visitor),
            Some(b'-' | b'0'..=b'9') => visitor.visit_f32(self.float()?),
            _ => Err(self.scanner.expected(&visitor as &dyn de::Expected)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        let scanner = &mut self.scanner;
        match scanner.peek() {
            Some(b'{' | b'[') => self.deserialize_any(visitor),
            Some(b'"') => self.deserialize_str(visitor),
            _ if ["true", "false", "null"].iter().any(|word| scanner.eat_word(word)) => {
                visitor.visit_unit()
            }
            _ if scanner.number().is_some() => visitor.visit_unit(),
            _ => Err(scanner.expected("a value")),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        match self.scanner.eat_word("true") {
            false if !self.scanner.eat_word("false") => Err(self.scanner.expected("true or false")),
            value => visitor.visit_bool(value),
        }
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f32(self.float()?)
    }

    fn deserialize_i32<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_i32(self.whole("from -2147483648 to 2147483647")?)
    }

    fn deserialize_u8<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u8(self.whole("from 0 to 255")?)
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u32(self.whole("from 0 to 4294967295")?)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u64(self.id()?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(&self.scanner.string("a string")?)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        if self.scanner.eat_word("null") { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        self.array(None, visitor)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Read<V::Value> {
        self.array(Some(length), visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        match self.spelling.vectors.contains(&name) {
            true if self.scanner.peek() == Some(b'[') => self.array(Some(fields.len()), visitor),
            true => self.object("a vector", visitor),
            false => self.object("an object", visitor).map_err(|error| error.or_one_of(fields)),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        if self.spelling.words.contains(&name) {
            if self.scanner.peek() != Some(b'"') {
                return Err(self.scanner.expected(one_of(variants)));
            }
            let text = self.scanner.string("")?;
            return visitor.visit_enum(StrDeserializer::new(&text));
        }
        let first = variants.first().unwrap_or(&"");
        if self.scanner.peek() != Some(b'{') {
            let wanted = format_args!("an object with one key, such as {{\"{first}\":{{…}}}}");
            return Err(self.scanner.expected(wanted));
        }
        self.open(b'{', "")?;
        let Some(key) = self.next_key(true)? else {
            return Err(Misread::new(format_args!("needs one key, such as `{first}`")));
        };
        let value = visitor.visit_enum(Variant { reader: self, key: &key })?;
        match self.next_key(false)? {
            None => Ok(value),
            Some(second) if second == key => {
                Err(Misread::new(format_args!("repeated key `{key}`")))
            }
            Some(second) => Err(Misread::new(format_args!(
                "unexpected key `{}` beside `{key}`, which must stand alone",
                excerpt(&second)
            ))),
        }
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i8 i16 i64 u16 f64 char bytes byte_buf unit unit_struct newtype_struct tuple_struct map
        identifier
    }
}

struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    count: usize,
    closed: bool,
}

impl<'a> Items<'_, 'a> {
    fn has_next(&mut self) -> Read<bool> {
        self.closed = self.closed || !self.reader.has_next(b']', self.count == 0)?;
        if !self.closed && self.count == MAX_ITEMS {
            return Err(Misread::limit(format_args!("too many items: the limit is {MAX_ITEMS}")));
        }
        Ok(!self.closed)
    }

    fn item<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Read<T::Value> {
        self.count += 1;
        seed.deserialize(&mut *self.reader).map_err(|error| error.at(self.count - 1))
    }
}

impl<'a> SeqAccess<'a> for Items<'_, 'a> {
    type Error = Misread;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Read<Option<T::Value>> {
        if self.has_next()? { self.item(seed).map(Some) } else { Ok(None) }
    }
}

struct Members<'r, 'a> {
    reader: &'r mut Reader<'a>,
    key: Option<Cow<'a, str>>,
}

impl<'a> MapAccess<'a> for Members<'_, 'a> {
    type Error = Misread;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        self.key = self.reader.next_key(self.key.is_none())?;
        self.key.as_deref().map(|key| seed.deserialize(Key(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Read<V::Value> {
        let key = self.key.as_deref().unwrap_or_default();
        seed.deserialize(&mut *self.reader).map_err(|error| error.under(key))
    }
}

/// The name of a field, or an id in a map.
struct Key<'k>(&'k str);

impl<'a> Deserializer<'a> for Key<'_> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(self.0)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u64(self.0.parse().map_err(Misread::new)?)
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

struct Variant<'r, 'a> {
    reader: &'r mut Reader<'a>,
    key: &'r str,
}

impl<'a> EnumAccess<'a> for Variant<'_, 'a> {
    type Error = Misread;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'a>>(self, seed: V) -> Read<(V::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::<Misread>::new(self.key))?, self))
    }
}

impl<'a> VariantAccess<'a> for Variant<'_, 'a> {
    type Error = Misread;

    fn unit_variant(self) -> Read<()> {
        self.newtype_variant()
    }

    fn newtype_variant_seed<T: DeserializeSeed<'a>>(self, seed: T) -> Read<T::Value> {
        seed.deserialize(self.reader).map_err(|error| error.under(self.key))
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Read<V::Value> {
        self.reader.array(Some(length), visitor).map_err(|error| error.under(self.key))
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Read<V::Value> {
        self.reader.object("an object", visitor).map_err(|error| error.under(self.key))
    }
}
