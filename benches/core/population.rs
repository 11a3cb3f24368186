//! The worlds that the rows work on.

use tally::{Key, QuantityDefinition, World};

/// The quantities of one entity, unless a row says otherwise.
pub const WIDTH: usize = 16;

/// A world whose entities are of several kinds in turn. Each kind has quantities of its own.
pub struct Population {
    pub world: World,
    kinds: Vec<Vec<Key>>,
}

impl Population {
    pub fn empty(kinds: usize, width: usize) -> Self {
        let world = World::new().unwrap();
        let define = |number| world.ledger().define(QuantityDefinition::new(&quantity_id(number))).unwrap();
        let kinds = (0..kinds).map(|kind| (kind * width..(kind + 1) * width).map(define).collect()).collect();
        Self { world, kinds }
    }

    /// Every value is 1.
    pub fn new(kinds: usize, width: usize, entities: usize) -> Self {
        let population = Self::empty(kinds, width);
        (0..entities).for_each(|number| population.spawn(number, &entity_name(number)));
        population
    }

    pub fn quantities_of(&self, number: usize) -> &[Key] {
        &self.kinds[number % self.kinds.len()]
    }

    /// Adds 1 to each quantity of the entity.
    pub fn spawn(&self, number: usize, name: &str) {
        for &quantity in self.quantities_of(number) {
            self.world.ledger().add(name, quantity, 1).unwrap();
        }
    }

    /// The sum of all values.
    pub fn total(&self) -> usize {
        let ledger = self.world.ledger();
        let sum_of = |&id| ledger.column(id).unwrap().iter().map(|entry| integer(&entry.value)).sum::<usize>();
        self.kinds.iter().flatten().map(sum_of).sum()
    }
}

impl Drop for Population {
    fn drop(&mut self) {
        self.world.destroy().unwrap();
    }
}

fn integer(value: &tally::Value) -> usize {
    let &tally::Value::Int(value) = value else { panic!("the ledger holds {value:?}") };
    value as usize
}

pub fn quantity_id(number: usize) -> String {
    format!("quantity.{number:05}")
}

/// 36 characters in the form of a GUID.
pub fn entity_name(number: usize) -> String {
    let digits = format!("{:016x}{:016x}", scramble(number), scramble(!number));
    [&digits[..8], &digits[8..12], &digits[12..16], &digits[16..20], &digits[20..]].join("-")
}

/// Looks random, and is different for each number.
pub fn scramble(number: usize) -> usize {
    let odd = 0x9e37_79b9_7f4a_7c15_u64;
    let once = (number as u64).wrapping_add(1).wrapping_mul(odd);
    (once ^ (once >> 32)).wrapping_mul(odd).rotate_left(32) as usize
}
