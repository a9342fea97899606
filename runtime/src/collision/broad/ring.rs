//! A short queue that takes or drops an item without a branch.

/// Holds up to 255 items. It borrows their room, so that its two ends can live in registers.
pub(super) struct Ring<'a, T> {
    items: &'a mut [T; 256],
    head: u8,
    tail: u8,
}

impl<'a, T: Copy + Default> Ring<'a, T> {
    #[inline(always)]
    pub fn new(room: &'a mut Vec<T>) -> Self {
        room.resize(256, T::default());
        Self {
            items: room.first_chunk_mut().expect("it has just been sized"),
            head: 0,
            tail: 0,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.tail.wrapping_sub(self.head).into()
    }

    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, item: T) {
        debug_assert!(self.len() + usize::from(is_wanted) < 256);
        self.items[usize::from(self.tail)] = item;
        self.tail = self.tail.wrapping_add(is_wanted.into());
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        (self.head != self.tail).then(|| {
            let item = self.items[usize::from(self.head)];
            self.head = self.head.wrapping_add(1);
            item
        })
    }
}
