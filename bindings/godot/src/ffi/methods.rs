//! Registers methods without the `godot` crate's `#[func]`.
//!
//! `#[func]` borrows the object for the whole call. That aborts the game if a handler frees the object, and with
//! threads enabled it costs a system call, many times the work of a ledger write. These methods borrow nothing.

/// Declares `register()`, which adds the functions to the class.
///
/// Each takes a [`Receiver`](super::Receiver) and returns a `Result`, whose error is logged as
/// [`Outcome`](crate::outcome::Outcome) describes. `#[defaults(..)]` gives the values of the last parameters.
macro_rules! methods {
    (impl $class:ident {$(
        $(#[doc = $doc:literal])+
        $(#[defaults($($default:expr),+)])?
        fn $name:ident($this:ident: $receiver:ty $(, $parameter:ident: $type:ty)* $(,)?) -> Result<$result:ty>
        $body:block
    )+}) => {
        $(
            $(#[doc = $doc])+
            fn $name($this: $receiver $(, $parameter: $type)*) -> Result<$result> $body
        )+

        #[allow(unsafe_code, reason = "Godot calls methods through raw pointers")]
        pub fn register() {
            use godot::private::{CallContext, Signature, handle_fallible_ptrcall, handle_fallible_varcall};
            use godot::register::{info::MethodFlags, private::method::ClassMethodInfo};
            use godot::sys::{self, GDExtensionClassInstancePtr as Instance};
            use $crate::ffi::{Parameter, Receiver};
            $({
                type Declared = ($(<$type as Parameter>::Declared,)*);
                type Untyped = ($(<$type as Parameter>::Untyped,)*);
                type Passed = ($(<$type as Parameter>::Passed,)*);
                type Returned = <$result as $crate::outcome::Outcome>::Returned;
                const CONTEXT: CallContext = CallContext::func(stringify!($class), stringify!($name));

                fn defaults() -> Vec<Variant> {
                    vec![$($($default.to_variant()),+)?]
                }

                #[inline(always)]
                fn invoke(instance: Instance, $($parameter: $type),*) -> Returned {
                    // SAFETY: only the two entry points below call this, with the instance that Godot gave them.
                    let receiver = unsafe { <$receiver as Receiver<$class>>::of(instance) };
                    let method = concat!(stringify!($class), ".", stringify!($name));
                    $crate::outcome::settle(method, match receiver {
                        Ok(receiver) => $name(receiver $(, $parameter)*),
                        Err(error) => Err(error),
                    })
                }

                fn invoke_untyped(instance: Instance, ($($parameter,)*): Untyped) -> Returned {
                    invoke(instance, $(Parameter::from_untyped($parameter)),*)
                }

                fn invoke_typed(instance: Instance, ($($parameter,)*): Passed) -> Returned {
                    // SAFETY: `typed` has just read these from its arguments.
                    invoke(instance, $(unsafe { Parameter::from_passed($parameter) }),*)
                }

                unsafe extern "C" fn untyped(
                    _: *mut std::ffi::c_void,
                    instance: Instance,
                    arguments: *const sys::GDExtensionConstVariantPtr,
                    count: sys::GDExtensionInt,
                    result: sys::GDExtensionVariantPtr,
                    error: *mut sys::GDExtensionCallError,
                ) {
                    let complete = count as usize == <[&str]>::len(&[$(stringify!($parameter)),*]);
                    // SAFETY: Godot passes `count` variants, and places for the result and the error.
                    unsafe {
                        handle_fallible_varcall(&CONTEXT, &mut *error, || {
                            let defaults = if complete { Vec::new() } else { defaults() };
                            let call = invoke_untyped;
                            Signature::in_varcall(instance, &CONTEXT, arguments, count, &defaults, result, error, call)
                        });
                        if (*error).error != sys::GDEXTENSION_CALL_OK {
                            let expected = [$($crate::ffi::Expected::of::<<$type as Parameter>::Declared>()),*];
                            $crate::ffi::blame(&mut *error, arguments, count as usize, &expected, defaults().len());
                        }
                    }
                }

                unsafe extern "C" fn typed(
                    _: *mut std::ffi::c_void,
                    instance: Instance,
                    arguments: *const sys::GDExtensionConstTypePtr,
                    result: sys::GDExtensionTypePtr,
                ) {
                    // SAFETY: Godot passes the types that were registered.
                    handle_fallible_ptrcall(&CONTEXT, || unsafe {
                        let convention = sys::PtrcallType::Standard;
                        Signature::in_ptrcall(instance, &CONTEXT, arguments, result, invoke_typed, convention)
                    });
                }

                // SAFETY: both entry points take `Declared` and give `Returned`, for an instance of the class.
                let method = unsafe {
                    ClassMethodInfo::from_signature::<$class, Declared, Returned>(
                        stringify!($name).into(),
                        Some(untyped),
                        Some(typed),
                        MethodFlags::NORMAL,
                        &[$(stringify!($parameter)),*],
                        defaults(),
                    )
                };
                method.register_extension_class_method();
            })+
            $crate::help::describe_methods::<$class>(&[$((stringify!($name), concat!($($doc),+))),+]);
        }
    };
}
pub(crate) use methods;
