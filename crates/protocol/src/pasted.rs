//! Finds what may be an invite or a link, in whatever a chat or a mail has put round it.

/// Far more than a message has. What is past these isn't looked at.
const MOST_BYTES: usize = 1 << 16;
const MOST_STARTS: usize = 100;
const LONGEST_BYTES: usize = 1024;
const SCHEMES: [&str; 3] = ["wingmate://", "https://", "http://"];
/// An invite ends in a fingerprint, and a link in that or a key.
const LAST_PART_DIGITS: [usize; 2] = [32, 66];
const ESCAPES: [(char, [&str; 3]); 5] = [
    ('#', ["%23", "&#35;", "&#x23;"]),
    ('/', ["%2f", "&#47;", "&#x2f;"]),
    (':', ["%3a", "&#58;", "&#x3a;"]),
    ('[', ["%5b", "&#91;", "&#x5b;"]),
    (']', ["%5d", "&#93;", "&#x5d;"]),
];
const BREAKS: [&str; 5] = ["<wbr>", "<wbr/>", "<br>", "<br/>", "&shy;"];

/// `text` with nothing that can have been put into an invite: line breaks, a mail's quoting, marks
/// that don't show, and escapes.
pub fn unwrapped(text: &str) -> String {
    let text = &text[..text.floor_char_boundary(MOST_BYTES)];
    // A mail may end a line that goes on with `=`.
    let lines = text
        .lines()
        .map(|line| line.trim_start_matches(['>', '|', ' ', '\t']).trim_end_matches('='));
    let is_unseen = |c: char| matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}');
    let joined: String = lines
        .flat_map(str::chars)
        .filter(|&c| !c.is_whitespace() && !is_unseen(c) && c != '\\')
        .collect();

    let (mut plain, mut rest) = (String::new(), joined.as_str());
    while let Some(next) = rest.chars().next() {
        let escapes = ESCAPES.iter().flat_map(|(meant, all)| all.map(|it| (Some(*meant), it)));
        let found =
            escapes.chain(BREAKS.map(|it| (None, it))).find(|(_, it)| begins_with(rest, it));
        let (meant, bytes) =
            found.map_or((Some(next), next.len_utf8()), |(meant, it)| (meant, it.len()));
        plain.extend(meant);
        rest = &rest[bytes..];
    }
    plain
}

/// From each scheme in `plain` onward.
pub fn beginnings(plain: &str) -> impl Iterator<Item = &str> {
    let rests = plain.char_indices().map(|(at, _)| &plain[at..]);
    let rests = rests.filter(|rest| SCHEMES.iter().any(|scheme| begins_with(rest, scheme)));
    rests.take(MOST_STARTS).map(|rest| &rest[..rest.floor_char_boundary(LONGEST_BYTES)])
}

/// `beginning` up to each place where it could end, the shortest first.
pub fn endings(beginning: &str) -> impl Iterator<Item = &str> {
    beginning.match_indices(['/', '#']).flat_map(move |(at, _)| {
        let digits = beginning[at + 1..].bytes().take_while(u8::is_ascii_hexdigit).count();
        LAST_PART_DIGITS
            .into_iter()
            .filter(move |&it| it <= digits)
            .map(move |it| &beginning[..=at + it])
    })
}

fn begins_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}
