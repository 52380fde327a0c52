//! What every HTML report shares. A page needs no other file and runs no script.
//!
//! maud escapes all text. Users' text goes through `printable` too, for its control characters.

use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::text::printable;

/// How a headline is coloured.
#[derive(Clone, Copy)]
pub(crate) enum Tone {
    Good,
    /// Nothing is wrong, but not all was checked.
    Partial,
    Bad,
}

/// A report as a page.
pub(crate) struct Page<'a> {
    /// Such as `validate`.
    pub job: &'a str,
    /// What the job was done on, for the title.
    pub subject: &'a str,
    /// The whole report in one line.
    pub headline: &'a str,
    pub tone: Tone,
    /// What was read, by role.
    pub files: &'a [(&'a str, String)],
    /// Each under its heading. Those that are empty are left out.
    pub sections: &'a [(&'a str, Markup)],
}

impl Page<'_> {
    pub fn render(&self) -> String {
        let sections = self.sections.iter().filter(|(_, body)| !body.0.is_empty()).enumerate();
        let tone = match self.tone {
            Tone::Good => "good",
            Tone::Partial => "partial",
            Tone::Bad => "bad",
        };
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "qdmsim " (self.job) ": " (printable(self.subject)) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 class=(tone) { (printable(self.headline)) }
                    table.files {
                        @for (role, name) in self.files {
                            tr { th { (role) } td.name { (printable(name)) } }
                        }
                    }
                    nav {
                        @for (id, (heading, _)) in sections.clone() {
                            a href={ "#part" (id) } { (heading) } " "
                        }
                    }
                    @for (id, (heading, body)) in sections {
                        h2 id={ "part" (id) } { (heading) }
                        (body)
                    }
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// A list, or nothing if there are no lines.
pub(crate) fn bullets(lines: impl IntoIterator<Item = String>) -> Markup {
    let lines: Vec<_> = lines.into_iter().collect();
    html! {
        @if !lines.is_empty() {
            ul { @for line in lines { li { (printable(line)) } } }
        }
    }
}

/// A picture for an `src` attribute. `pixels` has whole rows, at least one, of indexes into
/// `palette`.
pub(crate) fn picture(pixels: &[u8], width: usize, palette: &[[u8; 3]]) -> String {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(pixels)?;
        writer.finish()
    });
    written.expect("the sizes fit the pixels, and memory takes any write");
    format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}
