//! Finds the name that a misspelt one was meant to be.

/// The candidate nearest to `name`, if it is near enough to be a slip.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = fold(name);
    candidates
        .into_iter()
        .filter_map(|candidate| {
            let folded = fold(candidate);
            let distance = distance(&name, &folded);
            (distance <= (folded.len() + 1) / 3).then_some((distance, candidate))
        })
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Whether two names differ only in case and underscores, as `onLoad` and `on_load` do.
pub fn same_words(a: &str, b: &str) -> bool {
    fold(a) == fold(b)
}

/// Writes names as "`a`, `b` and `c`".
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

fn fold(name: &str) -> Vec<char> {
    let letters = name.chars().filter(|&ch| ch != '_');
    letters.map(|ch| ch.to_ascii_lowercase()).collect()
}

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
fn distance(a: &[char], b: &[char]) -> usize {
    let mut two_above = vec![0; b.len() + 1];
    let mut above: Vec<usize> = (0..=b.len()).collect();
    for i in 0..a.len() {
        let mut row = vec![i + 1; b.len() + 1];
        for j in 0..b.len() {
            let replace = above[j] + usize::from(a[i] != b[j]);
            row[j + 1] = replace.min(above[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                row[j + 1] = row[j + 1].min(two_above[j - 1] + 1);
            }
        }
        two_above = std::mem::replace(&mut above, row);
    }
    above[b.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 4] = ["update", "late_update", "on_mount", "on_unmount"];

    #[test]
    fn slips_find_their_name() {
        assert_eq!(nearest("udpate", NAMES), Some("update"));
        assert_eq!(nearest("LateUpdate", NAMES), Some("late_update"));
        assert_eq!(nearest("on_unmont", NAMES), Some("on_unmount"));
    }

    #[test]
    fn other_words_find_nothing() {
        assert_eq!(nearest("speed", NAMES), None);
        assert_eq!(nearest("", NAMES), None);
    }
}
