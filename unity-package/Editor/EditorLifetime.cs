#nullable enable
using System;
using UnityEditor;
using UnityEngine;

namespace Tally.Editing
{
    /// <summary>
    /// The editor never unloads the native library, so each world must end before the code that it calls does.
    /// </summary>
    internal static class EditorLifetime
    {
        private const string CarriedSave = "Tally.CarriedSave";
        private const string CarriedSettings = "Tally.CarriedSettings";

        [InitializeOnLoadMethod]
        private static void OnLoad()
        {
            PlaySession.ConnectCore();
            AssemblyReloadEvents.beforeAssemblyReload += OnBeforeReload;
            EditorApplication.playModeStateChanged += OnPlayModeChanged;
            EditorApplication.quitting += PlaySession.ReleaseNative;

            var (settings, save) = (Take(CarriedSettings), Take(CarriedSave));
            // Resources.Load may give null this early, so the settings do not come from their asset.
            if (save != "" && Application.isPlaying)
                PlaySession.Resume(SessionSettings.Unpack(settings), save);
        }

        private static string Take(string key)
        {
            var carried = SessionState.GetString(key, "");
            SessionState.EraseString(key);
            return carried;
        }

        /// <summary>Recompiling during play keeps the game going, so its state is carried over too.</summary>
        private static void OnBeforeReload()
        {
            try
            {
                if (PlaySession.Running is { World: { IsDisposed: false } } session)
                {
                    SessionState.SetString(CarriedSettings, session.Settings.Pack());
                    SessionState.SetString(CarriedSave, session.World.Save());
                }
            }
            catch (Exception exception)
            {
                UnityConsole.Report(exception);
            }
            PlaySession.ReleaseNative();
        }

        // Not ExitingPlayMode, which comes before the scene's OnDestroy.
        private static void OnPlayModeChanged(PlayModeStateChange change)
        {
            if (change == PlayModeStateChange.EnteredEditMode)
                PlaySession.End();
        }
    }
}
