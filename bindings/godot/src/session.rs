//! What a world and its stores share.

use tally::LoadReport;

use crate::ffi::Facade;
use crate::prelude::*;
use crate::scripts::owners::Owners;
use crate::scripts::script::Scripts;
use crate::signals::Signals;

/// Ties each class to its store. One that has `signals` hears when a script reaches for them, as for any property.
macro_rules! facade {
    ($class:ident, $store:ident) => {
        holder!($class.session: Session);

        impl Facade for $class {
            const STORE: Store = Store::$store;
        }
    };
    ($class:ident, $store:ident, signals) => {
        facade!($class, $store);

        #[godot_api]
        impl IRefCounted for $class {
            fn on_get(&self, _property: StringName) -> Option<Variant> {
                self.session.signals.expect_connection(Store::$store);
                None
            }
        }
    };
}

facade!(TallyWorld, World);
facade!(TallyLedger, Ledger, signals);
facade!(TallyFlags, Flags, signals);
facade!(TallyConsumption, Consumption);
facade!(TallyAttributes, Attributes, signals);
facade!(TallyEffects, Effects, signals);
facade!(TallySections, Sections);

/// Owns the core's world, which lasts until the last of the Godot objects that view it is freed.
pub struct Session {
    pub world: World,
    pub signals: Arc<Signals>,
    pub scripts: Scripts,
    pub owners: Owners,
    pub last_load: Mutex<Option<LoadReport>>,
}

impl Session {
    pub fn new(world: World) -> Arc<Self> {
        let (signals, scripts, owners, last_load) = Default::default();
        Arc::new(Self { world, signals, scripts, owners, last_load })
    }

    /// Notes how a load ended, for `get_load_report`.
    pub fn keep_report(&self, loaded: Result<LoadReport>) -> Result<()> {
        let mut last_load = self.last_load.lock();
        *last_load = None;
        loaded.map(|report| *last_load = Some(report))
    }

    /// The world, with every store's signal ready to report the write that follows.
    pub fn writing_all(&self) -> Result<World> {
        self.signals.prepare_all(self.world).map(|()| self.world)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // It fails only for the null handle of a world that could not be made.
        let _ = self.world.destroy();
    }
}
