#nullable enable
using System;
using static Tally.Native.NativeMethods;

namespace Tally.Native
{
    /// <summary>
    /// Every way in from native code. IL2CPP needs each to be static and attributed; the fields keep the delegates
    /// alive. No exception may leave them.
    /// </summary>
    internal static unsafe class Trampolines
    {
        public static readonly tally_host_create_on_log_delegate Log = OnLog;
        public static readonly tally_world_subscribe_on_change_delegate Change = OnChange;
        public static readonly tally_attribute_attach_provide_delegate Provide = OnProvide;
        public static readonly tally_attribute_set_combiner_combine_delegate Combine = OnCombine;
        public static readonly tally_section_own_owner_delegate Section = OnSection;
        public static readonly tally_section_own_release_delegate ReleaseOwner = OnReleaseOwner;
        public static readonly tally_world_subscribe_release_delegate ReleaseSubscriber = OnReleaseSubscriber;
        public static readonly tally_attribute_attach_release_delegate ReleaseProvider = OnReleaseProvider;
        public static readonly tally_attribute_set_combiner_release_delegate ReleaseCombiner = OnReleaseCombiner;

        [MonoPInvokeCallback(typeof(tally_host_create_on_log_delegate))]
        private static void OnLog(void* user, tally_text* message) => CallbackFailures.Log(message->ToString());

        [MonoPInvokeCallback(typeof(tally_world_subscribe_on_change_delegate))]
        private static int OnChange(void* user, tally_change* changes, uint count)
        {
            (Callback.Behind(user) as Subscriber)?.Deliver(changes, (int)count);
            return TALLY_OK;
        }

        [MonoPInvokeCallback(typeof(tally_attribute_attach_provide_delegate))]
        private static int OnProvide(void* user, tally_query* query)
        {
            try
            {
                return ((ProviderCallback)Callback.Behind(user)!).Provide(query);
            }
            catch (Exception exception)
            {
                ProviderCallback.Report(exception);
                return Errors.Fail(Errors.Describe(exception));
            }
        }

        [MonoPInvokeCallback(typeof(tally_attribute_set_combiner_combine_delegate))]
        private static int OnCombine(void* user, tally_query* query, tally_modifier* modifiers, uint count, double* value)
        {
            try
            {
                *value = ((CombinerCallback)Callback.Behind(user)!).Combine(query, modifiers, count);
                return TALLY_OK;
            }
            catch (Exception exception)
            {
                return Errors.Fail(CallbackFailures.Note(exception));
            }
        }

        [MonoPInvokeCallback(typeof(tally_section_own_owner_delegate))]
        private static int OnSection(void* user, uint request, tally_payload* payload)
        {
            try
            {
                return ((SectionOwner)Callback.Behind(user)!).Answer(request, payload);
            }
            catch (Exception exception)
            {
                return Errors.Fail(CallbackFailures.Note(exception));
            }
        }

        [MonoPInvokeCallback(typeof(tally_section_own_release_delegate))]
        private static void OnReleaseOwner(void* user) => Callback.Release(user);

        [MonoPInvokeCallback(typeof(tally_world_subscribe_release_delegate))]
        private static void OnReleaseSubscriber(void* user) => Callback.Release(user);

        [MonoPInvokeCallback(typeof(tally_attribute_attach_release_delegate))]
        private static void OnReleaseProvider(void* user) => Callback.Release(user);

        [MonoPInvokeCallback(typeof(tally_attribute_set_combiner_release_delegate))]
        private static void OnReleaseCombiner(void* user) => Callback.Release(user);
    }

    /// <summary>IL2CPP finds this attribute by its name, so an engine-free assembly declares its own.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
