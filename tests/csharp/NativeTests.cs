using System;
using System.Linq;
using System.Reflection;
using NUnit.Framework;

namespace Tally.Tests
{
    /// <summary>What IL2CPP and the native library require of the C#, which no ordinary call would show here.</summary>
    internal sealed class NativeTests : Fixture
    {
        private const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Assembly Core = typeof(World).Assembly;
        private static readonly Type Imports = Core.GetType("Tally.Native.NativeMethods", throwOnError: true);

        [Test]
        public void EveryCallbackIsStaticRootedAndAttributed()
        {
            var rooted = Core.GetType("Tally.Native.Trampolines").GetFields(Static);
            // The host's log has no user data to release.
            var needed = Imports.GetNestedTypes(Static).Where(type => type.Name != "tally_host_create_release_delegate");
            CollectionAssert.AreEquivalent(needed.ToList(), rooted.Select(field => field.FieldType).ToList());
            foreach (var field in rooted)
            {
                var method = ((Delegate)field.GetValue(null)).Method;
                var attribute = method.CustomAttributes.Single(one => one.AttributeType.Name == "MonoPInvokeCallbackAttribute");
                Assert.IsTrue(field.IsInitOnly && method.IsStatic, field.Name);
                Assert.AreEqual(field.FieldType, attribute.ConstructorArguments.Single().Value, field.Name);
            }
        }

        [TestCase(typeof(StoreKind), "TALLY_STORE_")]
        [TestCase(typeof(ChangeCause), "TALLY_CAUSE_")]
        [TestCase(typeof(FlagKind), "TALLY_VALUE_")]
        [TestCase(typeof(SmoothingRule), "TALLY_SMOOTHING_")]
        [TestCase(typeof(LoadMode), "TALLY_LOAD_")]
        [TestCase(typeof(LoadNoteKind), "TALLY_NOTE_")]
        [TestCase(typeof(PayloadKind), "TALLY_PAYLOAD_")]
        [TestCase(typeof(KeptReason), "TALLY_KEPT_")]
        [TestCase(typeof(SlotCondition), "TALLY_SLOT_")]
        public void AnEnumHasTheLibrarysNumbers(Type type, string prefix)
        {
            var theirs = Imports.GetFields(Static)
                .Where(field => field.Name.StartsWith(prefix, StringComparison.Ordinal))
                .Select(field => $"{field.Name[prefix.Length..].Replace("_", "")} {field.GetRawConstantValue()}");
            var ours = Enum.GetValues(type).Cast<Enum>().Select(value => $"{value} {value:D}".ToUpperInvariant());
            CollectionAssert.AreEquivalent(theirs.ToList(), ours.ToList());
        }

        [Test]
        public void AMissingOrOutdatedLibrarySaysWhatToDo()
        {
            var verify = (Action<Func<uint>>)Core.GetType("Tally.Native.Library").GetMethod("Verify", Static)
                .CreateDelegate(typeof(Action<Func<uint>>));
            Refused<DllNotFoundException>(() => verify(() => 999), "version 999", "same release", "restart");
            foreach (var cause in new Exception[] { new DllNotFoundException(), new EntryPointNotFoundException(), new BadImageFormatException() })
                Assert.AreSame(cause, Refused<DllNotFoundException>(() => verify(() => throw cause), "Plugins").InnerException);
        }
    }
}
