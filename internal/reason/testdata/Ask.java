import java.io.*;
import java.util.*;
import org.semanticweb.HermiT.*;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.*;

/** Reads one ontology a line, in the functional syntax, and prints whether HermiT finds it consistent. */
public class Ask {
    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            try {
                OWLOntology o = OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new StringDocumentSource(line));
                Configuration configuration = new Configuration();
                configuration.individualTaskTimeout = 1000;
                System.out.println(new Reasoner(configuration, o).isConsistent());
            } catch (Throwable failure) {
                System.out.println(failure.getClass().getSimpleName());
            }
        }
    }
}
