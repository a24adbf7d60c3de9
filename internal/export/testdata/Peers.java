// Reads what ontokern writes as other tools do, and prints the result.
//   java Peers.java convert FILE...   each file as OWLAPI saves it in functional syntax, and as OBO
//   java Peers.java template FILE     the cells as opencsv, and so ROBOT, reads them; class cells as OWLAPI parses them
import com.opencsv.CSVParserBuilder;
import com.opencsv.CSVReaderBuilder;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.expression.OWLEntityChecker;
import org.semanticweb.owlapi.formats.*;
import org.semanticweb.owlapi.io.FileDocumentSource;
import org.semanticweb.owlapi.model.*;

public class Peers {
    static final PrintStream out = new PrintStream(System.out, false, StandardCharsets.UTF_8);

    public static void main(String[] args) throws Exception {
        for (int i = 1; i < args.length; i++) {
            if (args[0].equals("convert")) {
                convert(new File(args[i]));
            } else {
                template(new File(args[i]));
            }
        }
        out.flush();
    }

    static void convert(File file) throws Exception {
        OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
        OWLOntology o = manager.loadOntologyFromOntologyDocument(
            file.getName().endsWith(".obo") ? new FileDocumentSource(file, new OBODocumentFormat()) : new FileDocumentSource(file));
        for (OWLDocumentFormat format : List.of(new FunctionalSyntaxDocumentFormat(), new OBODocumentFormat())) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            manager.saveOntology(o, format, text);
            out.print(text.toString(StandardCharsets.UTF_8) + '\0');
        }
    }

    static void template(File file) throws Exception {
        List<String[]> rows = new CSVReaderBuilder(new FileReader(file, StandardCharsets.UTF_8))
            .withCSVParser(new CSVParserBuilder().withSeparator('\t').build()).build().readAll();
        for (String[] row : rows.subList(2, rows.size())) {
            for (int c = 0; c < row.length; c++) {
                if (rows.get(1)[c].endsWith(" %") && !row[c].isEmpty()) {
                    var parser = OWLManager.createManchesterParser();
                    parser.setOWLEntityChecker(new AnyClass());
                    row[c] = parser.parseClassExpression(row[c]).toString();
                }
            }
            out.print(String.join("\1", row) + '\0');
        }
    }

    // AnyClass takes each IRI for a class.
    static class AnyClass implements OWLEntityChecker {
        public OWLClass getOWLClass(String name) {
            return name.contains(":") ? OWLManager.getOWLDataFactory().getOWLClass(name.replaceAll("^<|>$", "")) : null;
        }
        public OWLObjectProperty getOWLObjectProperty(String name) { return null; }
        public OWLDataProperty getOWLDataProperty(String name) { return null; }
        public OWLNamedIndividual getOWLIndividual(String name) { return null; }
        public OWLDatatype getOWLDatatype(String name) { return null; }
        public OWLAnnotationProperty getOWLAnnotationProperty(String name) { return null; }
    }
}
