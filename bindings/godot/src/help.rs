//! The editor's help for what is registered without the `godot` crate's macros. The editor fills in the signatures.

use godot::classes::Engine;
use godot::obj::Singleton;
use godot::prelude::*;
use godot::private::{__GODOT_DOCS_REGISTRY, DocsItem, DocsShard, InherentImplDocs, StructDocs};

use crate::convert::outcome::Tried;

/// Takes each method's name and doc comment.
pub fn describe_methods<C: GodotClass>(methods: &[(&str, String)]) {
    let element = |(name, text): &(&str, String)| {
        format!(r#"<method name="{name}"><description>{}</description></method>"#, markup(text))
    };
    register::<C>(|| {
        let methods_xml = methods.iter().map(element).collect::<String>().leak();
        DocsItem::InherentImpl(InherentImplDocs { methods_xml, ..Default::default() })
    });
}

/// The help for the form of `method` that logs nothing.
pub fn of_quiet<T: Tried>(method: &str) -> String {
    let failure = T::FAILURE;
    format!("Like `{method}`, but a failure gives {failure} and logs nothing. See `TallyWorld.get_last_error_message`.")
}

/// Replaces the class's doc comment, since the `godot` crate takes the help for properties only together with that.
pub fn describe_class<C: GodotClass<Base = RefCounted>>(paragraphs: &[&str], properties: &[(&str, &str)]) {
    let element = |(name, text): &(&str, &str)| format!(r#"<member name="{name}" type="">{}</member>"#, markup(text));
    register::<C>(|| {
        let description = paragraphs.iter().copied().map(markup).collect::<Vec<_>>().join("[br][br]").leak();
        let properties = properties.iter().map(element).collect::<String>().leak();
        DocsItem::Struct(StructDocs { base: "RefCounted", description, properties, ..Default::default() })
    });
}

fn register<C: GodotClass>(docs: impl FnOnce() -> DocsItem) {
    if Engine::singleton().is_editor_hint() {
        let shard = DocsShard::new::<C>(docs());
        __GODOT_DOCS_REGISTRY.lock().expect("nothing panics while it registers docs").push(shard);
    }
}

/// From text with code in backticks to Godot's BBCode, within XML.
fn markup(text: &str) -> String {
    let escaped = text.trim().replace('&', "&amp;").replace('<', "&lt;");
    let spans = escaped.split('`').zip([false, true].into_iter().cycle());
    spans.map(|(span, code)| if code { format!("[code]{span}[/code]") } else { span.replace('[', "[lb]") }).collect()
}
