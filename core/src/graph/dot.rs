//! Graphviz output.

use std::fmt;

use petgraph::graph::{Graph, IndexType};
use petgraph::{EdgeType, visit::EdgeRef};

/// Graphviz 2.43 refuses a quoted string of over 16,384 bytes, but joins shorter ones with `+`.
const LONGEST_PIECE: usize = 16_000;

/// Writes a directed or undirected graph in Graphviz's DOT language.
///
/// Labels stay text, whatever they hold: a line feed breaks the line, other control characters
/// are shown as escapes, and nothing is read as markup. Edges with an empty label get none.
///
/// ```
/// use ransack::petgraph::graph::DiGraph;
///
/// let mut graph = DiGraph::new();
/// let (a, b) = (graph.add_node("R&D"), graph.add_node("\"sales\""));
/// graph.add_edge(a, b, 7);
/// let dot = ransack::dot(&graph, |name| name.to_string(), |cost| cost.to_string());
/// assert_eq!(dot, r#"digraph {
///     0 [label="R&amp;D"]
///     1 [label="\"sales\""]
///     0 -> 1 [label="7"]
/// }
/// "#);
/// ```
pub fn dot<N, E, Ty: EdgeType, Ix: IndexType>(
    graph: &Graph<N, E, Ty, Ix>,
    mut node_label: impl FnMut(&N) -> String,
    edge_label: impl FnMut(&E) -> String,
) -> String {
    let mut text = String::new();
    write_dot(&mut text, graph, |node| Some(node_label(node)), edge_label)
        .expect("a string takes any text");
    text
}

/// For `ransack-cli`: as [`dot`], writing the text as it is made. A node whose label is `None` ends
/// the graph: it is left out, with all later nodes and their edges.
///
/// # Errors
/// If `out` fails.
///
/// ```
/// use ransack::petgraph::graph::DiGraph;
///
/// let mut graph = DiGraph::new();
/// let (a, b) = (graph.add_node(Some("kept")), graph.add_node(None));
/// graph.add_edge(a, b, ());
/// let mut text = String::new();
/// ransack::write_dot(&mut text, &graph, |name| name.map(String::from), |()| String::new())?;
/// assert_eq!(text, "digraph {\n    0 [label=\"kept\"]\n}\n");
/// # Ok::<(), std::fmt::Error>(())
/// ```
#[doc(hidden)]
pub fn write_dot<N, E, Ty: EdgeType, Ix: IndexType>(
    out: &mut impl fmt::Write,
    graph: &Graph<N, E, Ty, Ix>,
    node_label: impl FnMut(&N) -> Option<String>,
    mut edge_label: impl FnMut(&E) -> String,
) -> fmt::Result {
    // petgraph's own `Dot` lets entities and control characters through.
    let (keyword, link) = if graph.is_directed() { ("digraph", "->") } else { ("graph", "--") };
    writeln!(out, "{keyword} {{")?;
    let mut nodes = 0;
    for label in graph.node_weights().map_while(node_label) {
        writeln!(out, "    {nodes} [label=\"{}\"]", escape(&label))?;
        nodes += 1;
    }
    for edge in graph.edge_references() {
        let (from, to) = (edge.source().index(), edge.target().index());
        if from.max(to) >= nodes {
            continue;
        }
        match escape(&edge_label(edge.weight())).as_str() {
            "" => writeln!(out, "    {from} {link} {to}")?,
            label => writeln!(out, "    {from} {link} {to} [label=\"{label}\"]")?,
        }
    }
    writeln!(out, "}}")
}

fn escape(label: &str) -> String {
    let mut escaped = String::with_capacity(label.len());
    let mut piece_began = 0;
    for c in label.chars() {
        if escaped.len() - piece_began >= LONGEST_PIECE {
            escaped.push_str("\" + \"");
            piece_began = escaped.len();
        }
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let breaks_svg = matches!(c, '\u{fffe}' | '\u{ffff}');
        match c {
            '"' | '\\' => escaped.extend(['\\', c]),
            '\n' => escaped.push_str("\\n"),
            '&' => escaped.push_str("&amp;"),
            _ if c.is_control() || reorders_text || breaks_svg => {
                escaped.push('\\');
                escaped.extend(c.escape_default());
            }
            _ => escaped.push(c),
        }
    }
    escaped
}
