//! Drops what a browser does not need from a script or a stylesheet: comments, indentation and most spaces. Lines keep
//! their numbers, so a stack trace still points into the source.
//!
//! It does not parse, so no string may span lines; the linter holds scripts to that. `tests/browser/assets.test.js` checks
//! that every file means what its source does.

pub fn strip(path: &str, source: &str) -> String {
    let mut stripped = String::with_capacity(source.len());
    let mut in_comment = false;
    for mut line in source.lines().map(str::trim_start) {
        if in_comment || line.starts_with("/*") {
            let after = line.split_once("*/").map(|(_, after)| after);
            in_comment = after.is_none();
            line = after.unwrap_or_default();
        } else if line.starts_with("//") {
            line = "";
        }
        match path.rsplit('.').next() {
            Some("js") => tighten(line, &['`', '/'], script_needs_space, &mut stripped),
            Some("css") => tighten(line, &[], style_needs_space, &mut stripped),
            _ => stripped.push_str(line),
        }
        stripped.push('\n');
    }
    stripped
}

fn script_needs_space(before: char, after: char) -> bool {
    let in_word = |c: char| c.is_alphanumeric() || "_$#".contains(c);
    (in_word(before) && in_word(after)) || (before == after && "+-".contains(before))
}

fn style_needs_space(before: char, after: char) -> bool {
    !",:;{}".contains(before) && !"{}".contains(after)
}

/// Copies a line without its comments and needless spaces. From the first of `unsure` on, it is copied as it is: only a
/// parser can tell where a template or a regular expression ends.
fn tighten(mut line: &str, unsure: &[char], needs_space: fn(char, char) -> bool, out: &mut String) {
    let (mut last, mut spaced) = (None, false);
    while let Some(next) = line.chars().next() {
        if let Some(rest) = line.strip_prefix(' ').or_else(|| Some(line.strip_prefix("/*")?.split_once("*/")?.1)) {
            (line, spaced) = (rest, true);
            continue;
        }
        let length = match next {
            '\'' | '"' => string_length(line, next),
            _ if unsure.contains(&next) => line.len(),
            _ => next.len_utf8(),
        };
        if spaced && last.is_some_and(|last| needs_space(last, next)) {
            out.push(' ');
        }
        out.push_str(&line[..length]);
        (line, last, spaced) = (&line[length..], Some(next), false);
    }
}

/// Of the string that starts `line`, with its quotes.
fn string_length(line: &str, quote: char) -> usize {
    let mut escaped = false;
    let closes = |&(_, c): &(usize, char)| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    };
    line.char_indices().skip(1).find(closes).map_or(line.len(), |(at, _)| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_keeps_its_code_and_line_numbers() {
        let source = "// why\n/**\n * @param x\n */\n  let a = 'http://b'; // kept\n  /** @type {T} */ (a).b();\n";
        assert_eq!(strip("a.js", source), "\n\n\n\nlet a='http://b';// kept\n(a).b();\n");
        for (line, expected) in [
            (r"f('it\'s, é', '\\', a - -b, c + +d);", r"f('it\'s, é','\\',a- -b,c+ +d);"),
            ("return /** @type {T} */ a in b;", "return a in b;"),
            ("static #a = `b, ${c ? 'd' : `e, f`}`;", "static #a=`b, ${c ? 'd' : `e, f`}`;"),
            ("a = /, '/.test(b);", "a=/, '/.test(b);"),
        ] {
            assert_eq!(strip("a.js", line).trim_end(), expected);
        }
    }

    #[test]
    fn a_stylesheet_keeps_the_spaces_that_mean_something() {
        let source = "a :is(b, c) { top: calc(1px - 2px); content: ', '; }";
        assert_eq!(strip("a.css", source), "a :is(b,c){top:calc(1px - 2px);content:', ';}\n");
    }
}
