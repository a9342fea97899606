//! Stable sorts for lists that are usually almost in order.

/// Sorts lists of `T` without allocating, once warm.
pub(crate) struct Sorter<T> {
    keys: Vec<u64>,
    items: Vec<Option<T>>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self {
            keys: Vec::new(),
            items: Vec::new(),
        }
    }
}

impl<T> Sorter<T> {
    /// Tries insertion sort, and gives it up once it has moved too much.
    pub fn sort(&mut self, list: &mut Vec<T>, key: impl Fn(&T) -> i32) {
        let mut moves = 0;
        for next in 1..list.len() {
            let (wanted, mut at) = (key(&list[next]), next);
            while at > 0 && key(&list[at - 1]) > wanted {
                list.swap(at - 1, at);
                at -= 1;
            }
            moves += next - at;
            if moves > 4 * next + 64 {
                return self.sort_keys(list, key);
            }
        }
    }

    /// Sorts each key together with its index, then moves every item once.
    fn sort_keys(&mut self, list: &mut Vec<T>, key: impl Fn(&T) -> i32) {
        let packed = |(item, index)| u64::from((key(item) ^ i32::MIN) as u32) << 32 | index;
        self.keys.clear();
        self.keys.extend(list.iter().zip(0u64..).map(packed));
        self.keys.sort_unstable();
        self.items.extend(list.drain(..).map(Some));
        let items = &mut self.items[..];
        list.extend(
            self.keys
                .iter()
                .map(|&key| items[key as u32 as usize].take().unwrap()),
        );
        self.items.clear();
    }
}

/// Moves the one item that is out of order to where a stable sort would put it, and returns
/// the indices whose items changed.
pub(crate) fn rotate_into_place<T>(
    list: &mut [T],
    at: usize,
    key: impl Fn(&T) -> i32,
) -> std::ops::Range<usize> {
    let wanted = key(&list[at]);
    if at > 0 && key(&list[at - 1]) > wanted {
        let to = list[..at].partition_point(|item| key(item) <= wanted);
        list[to..=at].rotate_right(1);
        to..at + 1
    } else {
        let end = at + 1 + list[at + 1..].partition_point(|item| key(item) < wanted);
        list[at..end].rotate_left(1);
        at..end
    }
}
