package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"larder/internal/suggest"
	"larder/internal/testkit"
)

// asLarder makes the test binary run as the command.
const asLarder = "TEST_RUN_AS_LARDER"

func TestMain(m *testing.M) {
	if os.Getenv(asLarder) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func command(t *testing.T, env []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env, cmd.Dir = append(append(os.Environ(), asLarder+"=1"), env...), t.TempDir()
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd
}

// listen starts a command, and returns its URL and what it printed until it listened.
func listen(t *testing.T, cmd *exec.Cmd) (url, printed string) {
	output, _ := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	for lines := bufio.NewScanner(output); lines.Scan(); {
		printed += lines.Text() + "\n"
		if found := regexp.MustCompile(`msg=listening url=(\S+)`).FindStringSubmatch(lines.Text()); found != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return found[1], printed
		}
	}
	t.Fatalf("it never listened:\n%s", printed)
	return "", ""
}

func ask(t *testing.T, url, key, body string) (answer suggest.Answer) {
	request, _ := http.NewRequest(http.MethodPost, url+"/v1/suggestions", strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Error(err)
		return answer
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil || response.StatusCode != http.StatusOK {
		t.Errorf("%s: %v", response.Status, err)
	}
	return answer
}

func TestServeFinishesItsRequestsOnASignalAndServesTheNextPersonFromDisk(t *testing.T) {
	var first *exec.Cmd
	started := make(chan struct{})
	var publisher *httptest.Server
	publisher = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/search":
			<-started
			_ = first.Process.Signal(syscall.SIGTERM)
			fmt.Fprintf(w, `{"results":[{"url":%q}]}`, publisher.URL+"/hummus")
		case "/hummus":
			testkit.HTML(testkit.RecipePage("Hummus"))(w, r)
		}
	}))
	defer publisher.Close()
	env := []string{"LARDER_DATA=" + t.TempDir(), "LARDER_API_KEY=old,new", "LARDER_LISTEN=127.0.0.1:0", "LARDER_ALLOW_NETWORK=127.0.0.1"}

	first = command(t, env, "serve", "--searxng-url", publisher.URL)
	url, printed := listen(t, first)
	close(started)
	for _, warning := range []string{"--public-url is missing", "--contact is missing"} {
		if !strings.Contains(printed, warning) {
			t.Errorf("no warning that %s in:\n%s", warning, printed)
		}
	}
	if output, err := command(t, env, "serve").CombinedOutput(); err == nil || !strings.Contains(string(output), "in use by another Larder process") {
		t.Errorf("a second process: %v, %s", err, output)
	}
	if answer := ask(t, url, "old", `{"dishes":["hummus"]}`); len(answer.Suggestions) != 1 {
		t.Errorf("during shutdown: %+v", answer)
	}
	if err := first.Wait(); err != nil {
		t.Errorf("after the signal: %v", err)
	}

	url, printed = listen(t, command(t, env, "serve"))
	if answer := ask(t, url, "new", `{"dishes":["hummus"]}`); len(answer.Suggestions) != 1 || !strings.Contains(printed, "no search provider") {
		t.Errorf("%+v after:\n%s", answer, printed)
	}
}

func TestTheDemosCurlLineWorksAndEveryCardUsesItsPantry(t *testing.T) {
	url, printed := listen(t, command(t, nil, "demo", "--listen", "127.0.0.1:0"))
	curl := regexp.MustCompile(`curl -s (\S+)/v1/suggestions -H 'Authorization: Bearer (\w+)' .* -d '(.*)'`).FindStringSubmatch(printed)
	if curl == nil || curl[1] != url {
		t.Fatalf("no curl line for %s in:\n%s", url, printed)
	}
	if answer := ask(t, url, curl[2], curl[3]); len(answer.Suggestions) != 6 || answer.Suggestions[0].From != "fetch" {
		t.Errorf("the curl line gives %+v", answer)
	}
	everyday := strings.Split("eggs,milk,butter,flour,rice,pasta,potatoes,onion,garlic,tomatoes,cheese,chicken,beef,tuna,bread,apples,bananas,"+
		"carrots,cabbage,yogurt,oats,lentils,tofu,salmon,mushrooms,spinach,lemon,sugar,bacon,sausages,peas,beetroot,jam,coffee", ",")
	random := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		random.Shuffle(len(everyday), func(i, j int) { everyday[i], everyday[j] = everyday[j], everyday[i] })
		body, _ := json.Marshal(map[string][]string{"pantry": everyday[:1+random.IntN(8)]})
		if answer := ask(t, url, curl[2], string(body)); (len(answer.Suggestions) < 6) != (answer.Shortfall != nil) ||
			slices.ContainsFunc(answer.Suggestions, func(s suggest.Suggestion) bool { return len(s.Have) == 0 }) {
			t.Errorf("%s gives %+v", body, answer)
		}
	}
}

func TestVersion(t *testing.T) {
	if output, err := command(t, nil, "--version").Output(); err != nil || !strings.HasPrefix(string(output), "larder ") {
		t.Errorf("%q, %v", output, err)
	}
}
