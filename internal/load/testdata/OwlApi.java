// Prints what OWLAPI reads in each file, for the tests and benchmarks that compare with it.
//   java OwlApi.java axioms|profiles|time FILE...
import java.io.File;
import java.io.PrintStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.OBODocumentFormat;
import org.semanticweb.owlapi.functional.renderer.FunctionalSyntaxObjectRenderer;
import org.semanticweb.owlapi.io.FileDocumentSource;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.profiles.*;
import org.semanticweb.owlapi.profiles.violations.*;
import org.semanticweb.owlapi.util.DefaultPrefixManager;

public class OwlApi {
    public static void main(String[] args) throws Exception {
        PrintStream out = new PrintStream(System.out, false, "UTF-8");
        for (int i = 1; i < args.length; i++) {
            OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
            // Every import leads to a file that is not there, so nothing is fetched.
            manager.getIRIMappers().add((OWLOntologyIRIMapper) iri -> IRI.create(new File("no-such-import")));
            OWLOntologyLoaderConfiguration config = new OWLOntologyLoaderConfiguration()
                .setMissingImportHandlingStrategy(MissingImportHandlingStrategy.SILENT);
            File file = new File(args[i]);
            FileDocumentSource source = args[i].endsWith(".obo")
                ? new FileDocumentSource(file, new OBODocumentFormat()) : new FileDocumentSource(file);
            long start = System.nanoTime();
            OWLOntology o = manager.loadOntologyFromOntologyDocument(source, config);
            switch (args[0]) {
                case "time" -> out.print(System.nanoTime() - start);
                case "profiles" -> out.print(Stream.of(new OWL2DLProfile(), new OWL2ELProfile(), new OWL2QLProfile(), new OWL2RLProfile())
                    .filter(p -> p.checkOntology(o).getViolations().stream().allMatch(v -> v instanceof UndeclaredEntityViolation))
                    .map(p -> p.getName().substring(6)).collect(Collectors.joining(" ")));
                default -> {
                    java.io.StringWriter text = new java.io.StringWriter();
                    FunctionalSyntaxObjectRenderer renderer = new FunctionalSyntaxObjectRenderer(o, text);
                    renderer.setPrefixManager(new DefaultPrefixManager());
                    o.axioms().forEach(a -> { a.accept(renderer); text.write("\n"); });
                    out.print("Ontology(\n" + text + ")\n");
                }
            }
            out.print('\0');
        }
        out.flush();
    }
}
