//! Fitting words, and users' names, into a chart.

/// XML forbids two characters that Rust allows.
fn letters_of(text: &str) -> Vec<char> {
    text.chars().filter(|letter| !matches!(letter, '\u{fffe}' | '\u{ffff}')).collect()
}

/// A name with its middle cut out if it has over so many `letters`. Names tend to differ at one end.
pub fn shortened(name: &str, letters: usize) -> String {
    let all = letters_of(name);
    if all.len() <= letters {
        return all.into_iter().collect();
    }
    let last = letters / 2;
    all[..letters - last - 1].iter().chain(&['…']).chain(&all[all.len() - last..]).collect()
}

/// Each name [`shortened`]. Those that would then be confused begin with their number in the list.
pub fn shortened_apart(names: &[String], letters: usize) -> Vec<String> {
    let short: Vec<_> = names.iter().map(|name| shortened(name, letters)).collect();
    let both = || names.iter().zip(&short);
    let shown = |(number, (name, own)): (usize, (&String, &String))| {
        let is_confused = own != name && both().any(|(other, theirs)| theirs == own && other != name);
        if is_confused { shortened(&format!("{number}. {name}"), letters) } else { own.clone() }
    };
    (1..).zip(both()).map(shown).collect()
}

/// Lines of up to so many `letters`. A longer word is broken.
pub fn wrapped(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(letters_of) {
        for part in word.chunks(letters) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + part.len() < letters => {
                    line.extend([' '].iter().chain(part))
                }
                _ => lines.push(part.iter().collect()),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_anywhere_stay_different() {
        let names = ["careful-version-one", "careful-version-two", "careful-A-version-two", "fast", "fast"];
        assert_eq!(
            shortened_apart(&names.map(String::from), 10),
            ["care…n-one", "2. c…n-two", "3. c…n-two", "fast", "fast"]
        );
    }

    #[test]
    fn wrapping_loses_no_letter() {
        assert_eq!(wrapped("a bb unbreakable c", 5), ["a bb", "unbre", "akabl", "e c"]);
    }
}
