//! The results, as a Markdown table.

use crate::compare::Difference;
use crate::renderer::Renderer;

/// How one renderer did in one row.
pub struct Finish {
    pub renderer: Renderer,
    /// The median of its rounds, unless one failed.
    pub milliseconds: Option<f64>,
    /// From Snowdrift's picture, if it is a peer and both pictures exist.
    pub difference: Option<Difference>,
}

pub struct Standings {
    pub row: &'static str,
    pub finishes: Vec<Finish>,
}

impl Standings {
    /// Whether everyone ran, and drew the same.
    pub fn is_sound(&self) -> bool {
        self.finishes.iter().all(|finish| finish.milliseconds.is_some())
            && self.peers().all(|peer| peer.difference.is_some_and(|difference| difference.is_tolerable))
    }

    fn peers(&self) -> impl Iterator<Item = &Finish> {
        self.finishes.iter().filter(|finish| finish.renderer.is_peer())
    }

    fn finish_of(&self, renderer: Renderer) -> Option<&Finish> {
        self.finishes.iter().find(|finish| finish.renderer == renderer)
    }

    fn time_cell(&self, renderer: Renderer) -> String {
        match self.finish_of(renderer).map(|finish| finish.milliseconds) {
            None => String::new(),
            Some(None) => "failed".into(),
            Some(Some(milliseconds)) if milliseconds < 10.0 => format!("{milliseconds:.2}"),
            Some(Some(milliseconds)) => format!("{milliseconds:.1}"),
        }
    }

    fn lead_cell(&self) -> Option<String> {
        let fastest_peer = self.peers().filter_map(|peer| peer.milliseconds).reduce(f64::min)?;
        Some(format!("{:.2}×", fastest_peer / self.finish_of(Renderer::Snowdrift)?.milliseconds?))
    }

    fn pictures_cell(&self) -> String {
        let verdict = |peer: &Finish| {
            let name = peer.renderer.name();
            match peer.difference {
                Some(Difference { share, is_tolerable: true }) => format!("{name} {:.2}%", 100.0 * share),
                Some(Difference { share, .. }) => format!("**{name} DIFFERS, {:.2}%**", 100.0 * share),
                None => format!("{name} unchecked"),
            }
        };
        Vec::from_iter(self.peers().map(verdict)).join(", ")
    }
}

pub fn print(results: &[Standings]) {
    let names = Renderer::ALL.map(Renderer::name).join(" | ");
    println!("| median ms a frame | {names} | times the fastest peer | picture's difference from ours |");
    println!("| --- |{} ---: | --- |", " ---: |".repeat(Renderer::ALL.len()));
    for standings in results {
        let times = Renderer::ALL.map(|renderer| standings.time_cell(renderer)).join(" | ");
        let (lead, pictures) = (standings.lead_cell().unwrap_or_default(), standings.pictures_cell());
        println!("| {} | {times} | {lead} | {pictures} |", standings.row);
    }
}
