//! Registers methods without the `godot` crate's `#[func]`.
//!
//! `#[func]` borrows the object for the whole call. That aborts the game if a handler frees the object, and with
//! threads enabled it costs a system call, many times the work of a ledger write. These methods borrow nothing.

/// Declares `register()`, which adds the functions of each `impl A + B` to those classes.
///
/// Each takes a [`Receiver`](super::Receiver) and returns a `Result`, whose error is logged as
/// [`Outcome`](crate::convert::outcome::Outcome) describes. `#[defaults(..)]` gives the values of the last parameters.
/// `#[quiet(name)]` adds the method again under that name, where it logs nothing.
macro_rules! methods {
    ($(impl $class:ident $(+ $other:ident)* {$(
        $(#[doc = $doc:literal])+
        $(#[defaults($($default:expr),+)])?
        $(#[quiet($quiet:ident)])?
        fn $name:ident($this:tt: $receiver:ty $(, $parameter:ident: $type:ty)* $(,)?) -> Result<$result:ty>
        $body:block
    )+})+) => {
        $($(
            $(#[doc = $doc])+
            fn $name($this: $receiver $(, $parameter: $type)*) -> Result<$result> $body
        )+)+

        #[allow(unsafe_code, reason = "Godot calls methods through raw pointers")]
        pub fn register() {$({
            use godot::private::{CallContext, Signature, handle_fallible_ptrcall, handle_fallible_varcall};
            use godot::register::{info::MethodFlags, private::method::ClassMethodInfo};
            use godot::sys::{self, GDExtensionClassInstancePtr as Instance};
            use $crate::convert::outcome::{Loud, Manner, Method};
            use $crate::ffi::{Holder, Receiver};

            register_on::<$class>();
            $(register_on::<$other>();)*

            fn register_on<C: Holder>() where $($receiver: Receiver<C>),+ {
                let mut help = Vec::new();
                $({
                    type Untyped = ($($crate::ffi::Untyped<$type>,)*);
                    type Passed = ($(<$type as $crate::ffi::Parameter>::Passed,)*);

                    add_method::<C, Loud>(stringify!($name));
                    help.push((stringify!($name), concat!($($doc),+).to_owned()));
                    $(
                        add_method::<C, $crate::convert::outcome::Quiet>(stringify!($quiet));
                        help.push((stringify!($quiet), $crate::help::of_quiet::<$result>(stringify!($name))));
                    )?

                    fn add_method<C: Holder, M: Manner<$result>>(name: &str) where $receiver: Receiver<C> {
                        type Declared = ($(<$type as $crate::ffi::Parameter>::Declared,)*);
                        let (names, flags) = ([$(stringify!($parameter)),*], MethodFlags::NORMAL);
                        let defaults = defaults().into();
                        // SAFETY: both entry points take `Declared` and give `Returned`, for an instance of the class.
                        let method = unsafe {
                            ClassMethodInfo::from_signature::<C, Declared, M::Returned>(
                                name.into(), Some(untyped::<C, M>), Some(typed::<C, M>), flags, &names, defaults,
                            )
                        };
                        method.register_extension_class_method();
                    }

                    fn defaults() -> [Variant; <[&str]>::len(&[$($(stringify!($default)),+)?])] {
                        [$($($default.to_variant()),+)?]
                    }

                    #[inline(always)]
                    fn invoke<C: Holder, M>(instance: Instance, $($parameter: Result<$type>),*) -> M::Returned
                    where $receiver: Receiver<C>, M: Manner<$result> {
                        // SAFETY: only the two entry points below call this, with the instance that Godot gave them.
                        let receiver = unsafe { <$receiver as Receiver<C>>::of(instance) };
                        let result = receiver.and_then(|receiver| $name(receiver $(, $parameter?)*));
                        M::answer(Method(C::NAME, stringify!($name)), result)
                    }

                    unsafe extern "C" fn untyped<C: Holder, M: Manner<$result>>(
                        _: *mut std::ffi::c_void,
                        instance: Instance,
                        arguments: *const sys::GDExtensionConstVariantPtr,
                        count: sys::GDExtensionInt,
                        result: sys::GDExtensionVariantPtr,
                        error: *mut sys::GDExtensionCallError,
                    ) where $receiver: Receiver<C> {
                        let site = &const { CallContext::func(C::NAME, stringify!($name)) };
                        let call = |instance, ($($parameter,)*): Untyped| invoke::<C, M>(instance, $($parameter.0),*);
                        let expected = [$($crate::ffi::Expected::of::<$type>()),*];
                        // SAFETY: Godot passes `count` variants, and places for the result and the error.
                        unsafe {
                            handle_fallible_varcall(site, &mut *error, || {
                                let defaults: &[_] = if count as usize == expected.len() { &[] } else { &defaults() };
                                Signature::in_varcall(instance, site, arguments, count, defaults, result, error, call)
                            });
                            if (*error).error != sys::GDEXTENSION_CALL_OK {
                                $crate::ffi::blame(&mut *error, arguments, count as usize, &expected, defaults().len());
                            }
                        }
                    }

                    unsafe extern "C" fn typed<C: Holder, M: Manner<$result>>(
                        _: *mut std::ffi::c_void,
                        instance: Instance,
                        arguments: *const sys::GDExtensionConstTypePtr,
                        result: sys::GDExtensionTypePtr,
                    ) where $receiver: Receiver<C> {
                        let site = &const { CallContext::func(C::NAME, stringify!($name)) };
                        // SAFETY: Godot passes the types that were registered, and `call` gets them at once.
                        handle_fallible_ptrcall(site, || unsafe {
                            let call = |instance, ($($parameter,)*): Passed| {
                                invoke::<C, M>(instance, $($crate::ffi::Parameter::from_passed($parameter)),*)
                            };
                            Signature::in_ptrcall(instance, site, arguments, result, call, sys::PtrcallType::Standard)
                        });
                    }
                })+
                $crate::help::describe_methods::<C>(&help);
            }
        })+}
    };
}
pub(crate) use methods;
