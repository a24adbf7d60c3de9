import com.clarkparsia.pellet.owlapiv3.PelletReasonerFactory;
import java.io.*;
import java.util.*;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** Reads one ontology a line, in the functional syntax, and prints the class assertions that Pellet proves, sorted. */
public class Realise {
    public static void main(String[] arguments) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            OWLOntology o = OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new StringDocumentSource(line));
            OWLReasoner pellet = PelletReasonerFactory.getInstance().createReasoner(o);
            SortedSet<String> proved = new TreeSet<>();
            for (OWLClass c : o.getClassesInSignature()) {
                for (OWLNamedIndividual i : pellet.getInstances(c, false).getFlattened()) {
                    if (!c.isOWLThing()) {
                        proved.add(i.getIRI().getFragment() + ":" + c.getIRI().getFragment());
                    }
                }
            }
            System.out.println(String.join(" ", proved));
        }
    }
}
