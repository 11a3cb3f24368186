//! Whether a callable can take some number of arguments, found out without calling it.
//!
//! Godot counts a callable's parameters, but the count shows neither their defaults nor a rest parameter. Those are
//! read from a method's description, and from the source of a lambda's script.

use std::iter::successors;

use godot::classes::Script;
use godot::init::GdextBuild;
use godot::register::info::MethodFlags;

use crate::prelude::*;

/// How far a call may differ from a function's count of parameters.
#[derive(Clone, Copy, Default)]
struct Leeway {
    defaults: usize,
    takes_rest: bool,
}

/// True only where that is certain. A built-in method, and a lambda whose source is not there, pass.
pub fn cannot_take(callable: &Callable, arguments: usize) -> bool {
    let unfilled = ask(callable, "get_argument_count") - arguments as i64;
    let fits = |leeway: &Leeway| usize::try_from(unfilled).map_or(leeway.takes_rest, |n| n <= leeway.defaults);
    unfilled != 0 && candidates(callable).is_some_and(|all| !all.is_empty() && !all.iter().any(fits))
}

/// Every function that the callable may be.
fn candidates(callable: &Callable) -> Option<Vec<Leeway>> {
    // `get_method` would log an error for some kinds of callable, and does not tell a lambda from a method.
    let (object, label) = (callable.object()?, text::read(&callable.to_variant().stringify()).ok()?);
    match label.strip_suffix("(lambda)").or_else(|| label.strip_suffix("(self lambda)")) {
        Some(name) => lambdas(object, name.trim_start_matches("<anonymous lambda>"), declared_count(callable)),
        None => Some(methods(object, label.rsplit_once("::")?.1).iter().map(leeway_of).collect()),
    }
}

/// True only where that is certain: for a plain method whose first parameter has a built-in type.
pub fn cannot_take_null(callable: &Callable) -> bool {
    let first_type = |method: &VarDictionary| {
        let first = method.at("args").to::<AnyArray>().get(0)?.to::<VarDictionary>();
        Some(VariantType::from_ord(first.at("type").to()))
    };
    let plain = Some(callable).filter(|callable| !callable.is_custom());
    let found = plain.and_then(|plain| methods(plain.object()?, &plain.method_name()?.to_string()).into_iter().next());
    found.as_ref().and_then(first_type).is_some_and(|first| ![VariantType::NIL, VariantType::OBJECT].contains(&first))
}

/// Godot's descriptions of the object's methods of that name.
fn methods(mut object: Gd<Object>, name: &str) -> Vec<VarDictionary> {
    // A script's static functions are not among the methods of the script itself.
    let lists = ["get_method_list", "get_script_method_list"];
    let mut found = Vec::new();
    for list in &lists[..if object.is_class("Script") { 2 } else { 1 }] {
        let described = object.call(*list, &[]).to::<Array<VarDictionary>>();
        found.extend(described.iter_shared().filter(|method| method.at("name").stringify() == name));
    }
    found
}

fn leeway_of(method: &VarDictionary) -> Leeway {
    let flags = MethodFlags::from_ord(method.at("flags").to::<i64>().cast_unsigned());
    Leeway { defaults: method.at("default_args").to::<AnyArray>().len(), takes_rest: flags.is_set(MethodFlags::VARARG) }
}

/// A lambda's object is its script, or the `self` that it uses, whose script may have inherited it.
fn lambdas(object: Gd<Object>, name: &str, count: i64) -> Option<Vec<Leeway>> {
    let script = object.try_cast::<Script>().map_or_else(|object| object.get_script(), Some);
    let mut found = Vec::new();
    for script in successors(script, |script| script.get_base_script()) {
        let source = text::read(&script.get_source_code()).ok().filter(|source| !source.is_empty())?;
        for list in parameter_lists(&source, name) {
            let (declared, leeway) = read_parameters(list)?;
            found.extend((declared == count).then_some(leeway));
        }
    }
    Some(found)
}

/// The text that follows each `func name(`.
fn parameter_lists<'a>(source: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let is_gap = |character: char| character.is_whitespace() || character == '\\';
    source.match_indices("func").filter(move |(at, _)| !source[..*at].ends_with(is_in_word)).filter_map(
        move |(at, word)| {
            let named = source[at + word.len()..].trim_start_matches(is_gap);
            named.strip_prefix(name)?.trim_start_matches(is_gap).strip_prefix('(')
        },
    )
}

/// Reads up to the closing bracket. It gives up at a string or a comment, in which any character may stand.
fn read_parameters(list: &str) -> Option<(i64, Leeway)> {
    let (mut depth, mut outermost) = (0, String::new());
    for character in list.chars() {
        match character {
            '"' | '\'' | '#' => return None,
            '(' | '[' | '{' => depth += 1,
            ')' if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 && character != '\\' => outermost.push(character),
            _ => {}
        }
    }
    let (mut count, mut leeway) = (0, Leeway::default());
    for parameter in outermost.split(',').map(str::trim).filter(|parameter| !parameter.is_empty()) {
        let is_rest = parameter.starts_with("...");
        count += i64::from(!is_rest);
        leeway.takes_rest |= is_rest;
        leeway.defaults += usize::from(parameter.contains('='));
    }
    Some((count, leeway))
}

/// The count before any `bind` or `unbind`. Until Godot 4.4, the bound count was net of the unbound.
fn declared_count(callable: &Callable) -> i64 {
    let unbound = if GdextBuild::since_api("4.4") { ask(callable, "get_unbound_arguments_count") } else { 0 };
    ask(callable, "get_argument_count") + ask(callable, "get_bound_arguments_count") - unbound
}

/// By name, since the `godot` crate's own methods lose a negative count.
fn ask(callable: &Callable, count: &str) -> i64 {
    callable.to_variant().call(count, &[]).to()
}
