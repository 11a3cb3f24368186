//! The docs suite: links lead somewhere, each snippet is cut from a file that another suite builds, and named tests exist.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::shell::{self, Run};

/// Each snippet language that is checked, and the extensions of its sources.
const LANGUAGES: [(&str, &[&str]); 5] =
    [("c", &["c"]), ("cpp", &["cpp", "h"]), ("csharp", &["cs"]), ("gdscript", &["gd"]), ("rust", &["rs"])];
/// Each package's guide, whose first snippet must be of the program that the packages suite runs in a new project.
const QUICK_STARTS: [(&str, &str, &str); 5] = [
    ("docs/unity.md", "csharp", "tests/packages/unity/QuickStart.cs"),
    ("docs/godot.md", "gdscript", "examples/godot/quick_start/main.gd"),
    ("docs/cpp.md", "cpp", "examples/cpp/quick_start.cpp"),
    ("docs/unreal.md", "cpp", "examples/unreal/Source/Boots.cpp"),
    ("bindings/csharp/README.md", "csharp", "tests/packages/dotnet/Program.cs"),
];
const NAMES_TESTS: &str = "docs/guarantees.md";

pub fn test() -> Result<()> {
    let listed = shell::command("git").args(["ls-files", "-z"]).read()?;
    let files: Vec<_> = listed.split_terminator('\0').collect();
    let sources = |extensions: &[&str]| {
        let has_extension = |file: &&&str| shell::has_extension(Path::new(file), extensions);
        files.iter().filter(has_extension).map(|file| read(Path::new(file))).collect::<Result<Vec<_>>>()
    };
    let examples = LANGUAGES.iter().map(|(_, extensions)| sources(extensions)).collect::<Result<Vec<_>>>()?;
    let mut faults = Vec::new();
    for page in files.iter().filter(|file| file.ends_with(".md")) {
        let text = read(Path::new(page))?;
        let mut own = broken_links(Path::new(page), &text);
        for ((language, _), examples) in LANGUAGES.iter().zip(&examples) {
            own.extend(foreign_snippets(&text, language, examples));
        }
        if *page == NAMES_TESTS {
            own.extend(missing_tests(&text, &sources(&["rs", "cs"])?.concat()));
        }
        faults.extend(own.into_iter().map(|fault| format!("{page}: {fault}")));
    }
    for (guide, language, program) in QUICK_STARTS {
        let code = read(Path::new(program))?;
        if !snippets(&read(Path::new(guide))?, language).first().is_some_and(|first| is_cut_from(first, &code)) {
            faults.push(format!("{guide}: its first snippet is not a run of the lines of {program}"));
        }
    }
    ensure!(faults.is_empty(), "\n{}", faults.join("\n"));
    Ok(())
}

fn read(file: &Path) -> Result<String> {
    Ok(fs::read_to_string(shell::root().join(file))?)
}

fn broken_links(page: &Path, text: &str) -> Vec<String> {
    let leads_somewhere = |link: &str| {
        let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if path.is_empty() { page.to_owned() } else { page.with_file_name(path) };
        let has_anchor = || read(&target).is_ok_and(|text| anchors(&text).any(|own| own == anchor));
        link.contains("://") || shell::root().join(&target).exists() && (anchor.is_empty() || has_anchor())
    };
    let links = Parser::new(text).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    links.filter(|link| !leads_somewhere(link)).map(|link| format!("{link} leads nowhere")).collect()
}

fn anchors(text: &str) -> impl Iterator<Item = String> {
    let headings = text.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    headings.map(|title| title.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', ""))
}

fn snippets(text: &str, language: &str) -> Vec<String> {
    let (mut is_inside, mut snippets) = (false, Vec::new());
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(own))) if *own == *language => {
                is_inside = true;
                snippets.push(String::new());
            }
            Event::End(TagEnd::CodeBlock) => is_inside = false,
            Event::Text(code) if is_inside => snippets.last_mut().into_iter().for_each(|last| last.push_str(&code)),
            _ => {}
        }
    }
    snippets
}

/// A snippet must be an unbroken run of one example's lines. Indentation and blank lines do not count.
fn is_cut_from(snippet: &str, example: &str) -> bool {
    fn lines(code: &str) -> Vec<&str> {
        code.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
    }
    let run = lines(snippet);
    run.is_empty() || lines(example).windows(run.len()).any(|own| own == run)
}

fn foreign_snippets(text: &str, language: &str, examples: &[String]) -> Vec<String> {
    let is_foreign = |snippet: &String| !examples.iter().any(|example| is_cut_from(snippet, example));
    let foreign = snippets(text, language).into_iter().filter(is_foreign);
    foreign.map(|snippet| format!("no example has this run of lines:\n{snippet}")).collect()
}

/// The tests are the code spans of a table's last column.
fn missing_tests(text: &str, sources: &str) -> Vec<String> {
    let cells = text.lines().filter_map(|line| line.strip_suffix('|')?.rsplit('|').next());
    let names = cells.filter(|cell| cell.starts_with(" `")).flat_map(|cell| cell.split('`').skip(1).step_by(2));
    names
        .filter(|name| !sources.contains(&format!(" {name}(")))
        .map(|name| format!("no test is named {name}"))
        .collect()
}

#[test]
fn a_snippet_may_not_skip_reorder_or_mix_the_lines_of_examples() {
    let examples = ["a\n\n    b\nc".to_owned(), "d".to_owned()];
    let faults = |lines: &str| foreign_snippets(&format!("```c\n{lines}\n```"), "c", &examples).len();
    assert_eq!(["a\nb", "b\n\nc", "a\nc", "b\na", "c\nd"].map(faults), [0, 0, 1, 1, 1]);
}
