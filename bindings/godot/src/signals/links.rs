//! Which of the core's subscriptions serves which of a store's connections.

use crate::prelude::*;
use crate::signals::connection::{Connection, Listed};

#[derive(Default)]
pub struct Links {
    /// In the order of subscribing, and so of their numbers.
    links: Vec<Link>,
    made: u64,
}

pub struct Link {
    number: u64,
    pub subscription: Key,
    pub connection: Arc<Connection>,
    /// Where Godot last listed the connection. `None` once it is gone.
    pub place: Option<usize>,
}

impl Links {
    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    /// A one-shot connection does not count, since an `await` in a loop replaces it with each change.
    pub fn has_one_lasting(&self) -> bool {
        matches!(&self.links[..], [link] if link.place.is_some() && !link.connection.is_one_shot())
    }

    pub fn get(&mut self, number: u64) -> Option<&mut Link> {
        let index = self.links.binary_search_by_key(&number, |link| link.number).ok()?;
        self.links.get_mut(index)
    }

    /// Drop the result with no lock held.
    pub fn take(&mut self, number: u64) -> Option<Link> {
        self.links.extract_if(.., |link| link.number == number).next()
    }

    /// Gives each new connection a link. It drops none, since releasing a callable can run a script.
    pub fn follow(&mut self, listed: &[Listed], subscribe: impl Fn(u64) -> Result<Key>) -> Result<()> {
        for (place, connection) in self.match_up(listed) {
            self.made += 1;
            let number = self.made;
            self.links.push(Link { number, subscription: subscribe(number)?, connection, place: Some(place) });
        }
        Ok(())
    }

    /// Notes where each link's connection is listed now. Returns the connections that have no link, with their places.
    pub fn match_up(&mut self, listed: &[Listed]) -> Vec<(usize, Arc<Connection>)> {
        let is_in_place = |link: &Link, place| link.place == Some(place) && link.connection.is(&listed[place]);
        if self.links.len() == listed.len() && self.links.iter().zip(0..).all(|(link, place)| is_in_place(link, place))
        {
            return Vec::new();
        }
        let mut unmatched = Vec::from_iter(self.links.iter_mut().filter_map(|link| link.place.take().map(|_| link)));
        // From the back, so that a list which has only grown takes one pass.
        unmatched.reverse();
        let mut is_new = |place, listed| {
            let found = unmatched.iter().rposition(|link| link.connection.is(listed));
            found.map(|index| unmatched.remove(index).place = Some(place)).is_none()
        };
        let new = listed.iter().enumerate().filter(|&(place, listed)| is_new(place, listed));
        new.map(|(place, listed)| (place, Connection::new(listed))).collect()
    }

    /// Deals the connections out to the subscriptions in Godot's order. No change may be waiting, as it would then
    /// reach the wrong one.
    pub fn put_in_order(&mut self) {
        if !self.links.iter().filter_map(|link| link.place).is_sorted() {
            let mut served = Vec::from_iter(self.links.iter().map(|link| (link.place, link.connection.clone())));
            served.sort_by_key(|(place, _)| *place);
            self.links.iter_mut().zip(served).for_each(|(link, served)| (link.place, link.connection) = served);
        }
    }

    /// Drop the result with no lock held.
    pub fn take_ended(&mut self, is_connected: impl Fn(&Connection) -> bool) -> Vec<Link> {
        self.links.extract_if(.., |link| link.place.is_none() || !is_connected(&link.connection)).collect()
    }
}
