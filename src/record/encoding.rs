//! From the bytes of a file to numbered lines.

use alloc::borrow::Cow;
use alloc::string::String;
use core::iter;

use super::{RecordError, name};

const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Each line with its number, whatever ends it. There is always at least one.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut unread = Some(text);
    (1..).zip(iter::from_fn(move || {
        let (line, rest) = unread?.split_at(line_length(unread?));
        unread = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(LINE_ENDS));
        Some(line)
    }))
}

/// JSON allows Unicode's line separators in a string, so they do not end a quoted name.
fn line_length(text: &str) -> usize {
    let end_after = |start| text[start..].find(LINE_ENDS).map_or(text.len(), |end| start + end);
    let end = end_after(0);
    let quoted = name::after_key(&text[..end]).filter(|name| name.starts_with('"'));
    let closed = quoted.and_then(|_| name::unquote(text.split_once('"')?.1));
    closed.map_or(end, |(_, rest)| end_after(text.len() - rest.len()))
}

/// UTF-8, or UTF-16 if a byte-order mark says so.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, RecordError> {
    let text: Cow<'_, str> = match bytes {
        [0xff, 0xfe, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => match bytes.utf8_chunks().next() {
            Some(chunk) if !chunk.invalid().is_empty() => {
                return Err(undecodable_after(chunk.valid()));
            }
            chunk => chunk.map_or("", |chunk| chunk.valid()).into(),
        },
    };
    // A wider encoding decodes too, but leaves zeros between the letters.
    match text.split_once('\0') {
        Some((before, _)) => Err(undecodable_after(before)),
        None => Ok(text),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, RecordError> {
    let pairs = bytes.chunks_exact(2);
    let odd_byte = iter::repeat_n(None, pairs.remainder().len());
    let letters = char::decode_utf16(pairs.map(|pair| unit([pair[0], pair[1]]))).map(Result::ok);
    let mut text = String::new();
    for letter in letters.chain(odd_byte) {
        text.push(letter.ok_or_else(|| undecodable_after(&text))?);
    }
    Ok(text)
}

fn undecodable_after(text: &str) -> RecordError {
    RecordError::Encoding.at(lines(text).count())
}
