//! Waiting for events.
//!
//! While a script waits for an `E` on a node, that node has a hidden component which handles `E`. So the
//! script gets what any handler there would, by whichever way it is sent.
//!
//! Events and wakers run their owners' code, which may drop an [`Events`]. So neither is cloned, woken or
//! dropped while the inboxes are borrowed.

use super::host::Shared;
use crate::base::{IdMap, Panics};
use crate::engine::Core;
use crate::hooks::{Event, Hooks};
use crate::storage::TypeTable;
use crate::{Component, Entity, Error, Result};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::future::poll_fn;
use std::marker::PhantomData;
use std::rc::Rc;
use std::task::{Poll, Waker};

/// The events that have come for one [`Events`].
struct Inbox<E> {
    /// Its node and its index among that node's inboxes, until the node has gone.
    place: Option<(Entity, usize)>,
    events: VecDeque<E>,
    waker: Option<Waker>,
    /// The number of the last delivery that it got, so that it gets none twice.
    last_delivery: u64,
}

impl<E> Inbox<E> {
    fn closed(events: VecDeque<E>) -> Self {
        Self {
            place: None,
            events,
            waker: None,
            last_delivery: 0,
        }
    }
}

/// Nodes that have been left with no inbox, each with the function that takes away its listener.
type Idle = Rc<RefCell<Vec<(Entity, fn(&mut Core, Entity))>>>;

/// Every inbox for one type of event. They are reused, so that a loop of waits allocates nothing.
struct Inboxes<E> {
    all: Vec<Inbox<E>>,
    free: Vec<usize>,
    /// The inboxes of each node that has a listener, or is about to get one.
    by_node: IdMap<Entity, Vec<usize>>,
    spare_lists: Vec<Vec<usize>>,
    deliveries: u64,
    idle: Idle,
}

type SharedInboxes<E> = Rc<RefCell<Inboxes<E>>>;

/// The inboxes of a world.
#[derive(Default)]
pub(super) struct Listening {
    by_event: TypeTable,
    idle: Idle,
}

impl Listening {
    fn inboxes<E: 'static>(core: &mut Core) -> SharedInboxes<E> {
        let Self { by_event, idle } = &mut Shared::of(core).listening;
        let new = || Inboxes {
            all: Vec::new(),
            free: Vec::new(),
            by_node: IdMap::default(),
            spare_lists: Vec::new(),
            deliveries: 0,
            idle: Rc::clone(idle),
        };
        Rc::clone(by_event.get_or_insert_with(|| Rc::new(RefCell::new(new()))))
    }

    /// A listener that stayed could take a press or the hover from the nodes behind it.
    pub fn remove_idle_listeners(core: &mut Core) {
        let next = |core: &Core| core.state::<Shared>().listening.idle.borrow_mut().pop();
        while let Some((node, remove)) = next(core) {
            remove(core, node);
        }
    }
}

/// Puts a copy of each `E` that its node gets in that node's inboxes, and closes those when it is dropped.
struct Listener<E> {
    node: Entity,
    inboxes: SharedInboxes<E>,
}

impl<E: Clone + 'static> Component for Listener<E> {
    fn __describe(hooks: &mut Hooks<Self>) {
        hooks.hide();
        let types = (PhantomData::<&Self>, PhantomData::<Event<E>>);
        hooks.on("event", PhantomData::<E>, types, |(listener, event)| {
            listener.deliver(event)
        });
    }
}

impl<E: Clone + 'static> Listener<E> {
    fn deliver(&self, event: &E) {
        // From the back, since closing an inbox moves the last into its place.
        let count = self.inboxes.borrow().by_node[&self.node].len();
        let delivery = {
            let deliveries = &mut self.inboxes.borrow_mut().deliveries;
            *deliveries += 1;
            *deliveries
        };
        for position in (0..count).rev() {
            let copy = event.clone();
            let mut inboxes = self.inboxes.borrow_mut();
            let index = inboxes.by_node[&self.node].get(position).copied();
            let inbox = index.map(|index| &mut inboxes.all[index]);
            if let Some(inbox) = inbox.filter(|inbox| inbox.last_delivery != delivery) {
                inbox.last_delivery = delivery;
                inbox.events.push_back(copy);
                let waker = inbox.waker.take();
                drop(inboxes);
                waker.into_iter().for_each(Waker::wake);
            }
        }
    }

    fn add(core: &mut Core, node: Entity) {
        let inboxes = Listening::inboxes::<E>(core);
        // If the node has gone, this drops the listener, which closes the inboxes.
        core.insert_now(node, Self { node, inboxes });
    }

    fn remove_if_idle(core: &mut Core, node: Entity) {
        let is_idle = Listening::inboxes::<E>(core)
            .borrow()
            .by_node
            .get(&node)
            .is_some_and(Vec::is_empty);
        if is_idle && core.has::<Self>(node) {
            core.apply_remove::<Self>(node);
        }
    }
}

impl<E> Drop for Listener<E> {
    fn drop(&mut self) {
        let mut panics = Panics::default();
        while let Some(waker) = self.close_one() {
            panics.catch(|| waker.into_iter().for_each(Waker::wake));
        }
        panics.resume();
    }
}

impl<E> Listener<E> {
    /// Closes one of the node's inboxes and returns its waker, or forgets the node if it has none left.
    fn close_one(&self) -> Option<Option<Waker>> {
        let inboxes = &mut *self.inboxes.borrow_mut();
        let Some(index) = inboxes.by_node.get_mut(&self.node)?.pop() else {
            inboxes
                .spare_lists
                .extend(inboxes.by_node.remove(&self.node));
            return None;
        };
        inboxes.all[index].place = None;
        Some(inboxes.all[index].waker.take())
    }
}

/// Every event of one type that a node gets, from when [`Script::events`](crate::Script::events) is called
/// until this is dropped.
pub struct Events<E> {
    inboxes: SharedInboxes<E>,
    index: usize,
    remove_listener: fn(&mut Core, Entity),
}

impl<E: Clone + 'static> Events<E> {
    /// The node must be alive.
    pub(super) fn open(core: &mut Core, node: Entity) -> Self {
        let inboxes = Listening::inboxes::<E>(core);
        let mut borrowed = inboxes.borrow_mut();
        let Inboxes {
            all,
            free,
            by_node,
            spare_lists,
            ..
        } = &mut *borrowed;
        let list = by_node.entry(node).or_insert_with(|| {
            // It must be there for the events that are already waiting, as it would be if it had stayed.
            core.events.post_edit_first(node, Listener::<E>::add);
            spare_lists.pop().unwrap_or_default()
        });
        let index = free.pop().unwrap_or_else(|| {
            all.push(Inbox::closed(VecDeque::new()));
            all.len() - 1
        });
        all[index].place = Some((node, list.len()));
        list.push(index);
        drop(borrowed);
        Self {
            inboxes,
            index,
            remove_listener: Listener::<E>::remove_if_idle,
        }
    }
}

impl<E> Events<E> {
    /// Waits for the oldest event that has not been taken.
    ///
    /// # Errors
    /// If none is left and the node has been despawned.
    pub async fn next(&mut self) -> Result<E> {
        let mut has_waited = false;
        poll_fn(|cx| {
            let mut waker = Some(cx.waker().clone());
            let mut inboxes = self.inboxes.borrow_mut();
            let inbox = &mut inboxes.all[self.index];
            match (inbox.events.pop_front(), inbox.place) {
                (Some(event), _) => return Poll::Ready(Ok(event)),
                (None, Some(_)) => std::mem::swap(&mut inbox.waker, &mut waker),
                (None, None) if has_waited => return Poll::Ready(Err(node_is_gone())),
                // A loop that ignores the error then goes round once a frame, and not for ever.
                (None, None) => {
                    drop(inboxes);
                    cx.waker().wake_by_ref();
                }
            }
            has_waited = true;
            Poll::Pending
        })
        .await
    }

    /// Takes the oldest event, if there is one, without waiting.
    pub(crate) fn take_oldest(&mut self) -> Option<E> {
        self.inboxes.borrow_mut().all[self.index].events.pop_front()
    }
}

pub(crate) fn node_is_gone() -> Error {
    Error::Gone {
        awaited: "a node that has been despawned",
    }
}

impl<E> Drop for Events<E> {
    fn drop(&mut self) {
        let mut inbox = self.close();
        inbox.events.clear();
        let mut inboxes = self.inboxes.borrow_mut();
        inboxes.all[self.index].events = std::mem::take(&mut inbox.events);
        inboxes.free.push(self.index);
    }
}

impl<E> Events<E> {
    /// Takes its inbox off its node's list, and returns what was in it.
    fn close(&self) -> Inbox<E> {
        let Inboxes {
            all, by_node, idle, ..
        } = &mut *self.inboxes.borrow_mut();
        let inbox = std::mem::replace(&mut all[self.index], Inbox::closed(VecDeque::new()));
        if let Some((node, position)) = inbox.place {
            let list = by_node.get_mut(&node).expect("an open inbox is listed");
            list.swap_remove(position);
            match list.get(position) {
                Some(&moved) => all[moved].place = Some((node, position)),
                None if list.is_empty() => idle.borrow_mut().push((node, self.remove_listener)),
                None => {}
            }
        }
        inbox
    }
}

impl<E> fmt::Debug for Events<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Events").finish_non_exhaustive()
    }
}
